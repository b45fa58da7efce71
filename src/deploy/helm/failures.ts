import type { BuildFailure } from "../../model/causes/deploy.js";
import { textAt } from "../../model/values.js";
import type { Rendered } from "../workspace.js";
import type { ChartCopy } from "./chart-copy.js";

/** Each takes a run of helm. */
const MOST_LEFT_OUT = 12;

export interface FailedTemplate {
  readonly path: string;
  readonly failure: BuildFailure;
}

export function isHelper(path: string): boolean {
  return /\/_[^/]*$/.test(path);
}

/** Helm names the template that it was rendering before any that this one includes. */
function templateIn(copy: ChartCopy, failure: BuildFailure): string | undefined {
  const names = failure.reason === "refused" ? failure.error.match(/[^\s():"]+/g) : [];
  return names?.map((name) => copy.templates.get(name)).find((path) => path !== undefined);
}

/** Renders a chart, leaving out one by one the templates that fail. */
export function withoutFailing(
  copy: ChartCopy,
  render: (copy: ChartCopy) => Rendered | BuildFailure,
): { result: Rendered | BuildFailure; leftOut: FailedTemplate[] } {
  const first = render(copy);
  const leftOut: FailedTemplate[] = [];
  let result = first;
  while ("reason" in result) {
    const path = templateIn(copy, result);
    if (!path || isHelper(path) || leftOut.length === MOST_LEFT_OUT) return { result: first, leftOut: [] };
    leftOut.push({ path, failure: result });
    // They stay as empty files, since other templates include them for a checksum.
    const emptied = [...copy.copied].filter(([, entry]) => leftOut.some((each) => each.path === entry.path));
    result = render({
      ...copy,
      written: new Map([...copy.written, ...emptied.map(([name]) => [name, ""] as const)]),
    });
  }
  return { result, leftOut };
}

/**
 * Whether helm fails where the chart is installed too. `text` is what failed, and `values` says how much we have:
 * only the chart's defaults, all that its installer gives, or some.
 */
export function failsAnywhere(
  failure: BuildFailure,
  { dropped }: ChartCopy,
  text: string,
  values: "defaults" | "all" | "some",
): boolean {
  if (failure.reason !== "refused") return false;
  const { error } = failure;
  if (error.startsWith("parse error")) return true;
  if (values === "some" || /\blookup\b|\.Capabilities\b/.test(text)) return false;
  if (values === "defaults" && error.includes("execution error at")) return false;
  const names = dropped.map(({ entry }) => textAt(entry, "alias") || textAt(entry, "name"));
  return !names.some(
    (name) =>
      /no template|not defined|Subcharts|global/.test(error) ||
      error.includes(`.${name}`) ||
      error.includes(`"${name}"`),
  );
}
