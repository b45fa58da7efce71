import type { Difference } from "../model/difference.js";
import type { ChartSetting } from "../model/inventory.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import { masked } from "../model/secrets.js";
import type { DependencySetting } from "../model/setting.js";
import { nameOf } from "../model/subject.js";
import { asText } from "../model/values.js";
import type { ChangeText } from "./change-text.js";
import { kindAndName } from "./dependency.js";

export function describeChartSetting({ form, values }: ChartSetting): Prose {
  switch (form) {
    case "text":
      // An image is kept as its registry, repository and tag.
      return values[0] ? codeList(asText(masked(values[0])).split(" ")) : "the chart's default";
    case "namespaces":
      return values.includes("*") ? "in all namespaces" : `in ${codeList(values)}`;
    case "tools":
      return `${count(values.length, "tool")} served`;
    case "identity":
      return values.length === 0 ? "acts as the caller" : "acts as its own ServiceAccount";
    case "rbac": {
      if (values.length === 0) return "no role";
      if (values.includes("*")) return "every verb on every resource";
      const secrets = values.includes("read Secrets");
      const extra = values.length - 1 - Number(secrets);
      return `read-only${secrets ? ", with Secrets" : ""}${extra > 0 ? ` and ${count(extra, "more rule")}` : ""}`;
    }
  }
}

type Of<Type extends Difference["type"]> = Difference & { readonly type: Type };

function valueEdit({ item, before, after }: Of<"chart-value" | "exposure-guard">): Omit<ChangeText, "what"> {
  const shown = (setting: DependencySetting | undefined): Prose =>
    !setting ? "" : setting.shown ? code(setting.shown) : "not shown";
  const [what, was, is] = [code(item), shown(before), shown(after)];
  const isTold = Boolean(after?.shown) && was !== is;
  const summary = !after
    ? `no longer sets ${what}`
    : !before
      ? `now sets ${what}${isTold ? ` to ${is}` : ""}`
      : `changes ${what}${isTold && before.shown ? ` from ${was}` : ""}${isTold ? ` to ${is}` : ""}`;
  return { summary, before: was, after: was === is ? `${is}, changed` : is };
}

export function chartValueText(change: Of<"chart-value">): ChangeText {
  const edit = valueEdit(change);
  return {
    ...edit,
    summary: `The release of kagent's chart ${edit.summary}.`,
    what: `chart value ${code(change.item)}`,
  };
}

export function firstValuesText({ keys }: Of<"first-values">): ChangeText {
  return {
    summary: `The kagent chart is installed with values that are not known to be harmless, under ${codeList(keys)}.`,
    what: "chart values",
    before: "",
    after: codeList(keys),
  };
}

export function exposureText({ exposure, side }: Of<"exposure">): ChangeText {
  const { subject, service, through, host, prefix } = exposure;
  const way = host + prefix || through;
  const [shown, isNew] = [way ? code(way) : "any host", side === "head"];
  return {
    summary: `${kindAndName(subject)} ${isNew ? "now" : "no longer"} exposes ${code(nameOf(service))} outside the cluster (${shown}${host && through ? `, through ${code(through)}` : ""}).`,
    what: `way in to ${code(nameOf(service))}`,
    before: isNew ? "" : shown,
    after: isNew ? shown : "",
  };
}

export function exposureGuardText(change: Of<"exposure-guard">): ChangeText {
  const edit = valueEdit(change);
  return {
    ...edit,
    summary: `The way in to ${code(nameOf(change.service))} through ${kindAndName(change.subject ?? "")} ${edit.summary}.`,
    what: code(change.item),
  };
}
