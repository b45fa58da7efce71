import { groupBy, unique, uniqueBy } from "../../model/collections.js";
import { fingerprint } from "../../model/hash.js";
import type { Location } from "../../model/location.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import {
  isHighRisk,
  isNewError,
  type Change,
  type Finding,
  type Review,
  type Suggestion,
} from "../../model/review.js";
import { codeBlock, inline, paragraph, serialise, strong, words } from "../../report/nodes.js";

/** What deserves a comment on its line. */
export interface Remark {
  /** The same from one push to the next. */
  readonly id: string;
  readonly title: Prose;
  readonly says: Prose;
  readonly location: Location;
  readonly suggestion?: Suggestion;
  /** The tool that its suggestion gates. */
  readonly gates?: string;
  /** What applying the suggestion does, where `says` does not tell. */
  readonly offer?: Prose;
}

const MARKER = /^<!-- kagent-review:inline (\w+) -->/;
const OUTDATED = "**Outdated.** This no longer holds.";
const LONGEST_SUGGESTION = 10_000;

/** Gravest first. */
export function remarksOf({ findings, changes }: Review): Remark[] {
  const all = [...findings.filter(isNewError).map(onFinding), ...changes.filter(isHighRisk).map(onChange)];
  const remarks = uniqueBy(
    all.filter(({ location }) => location.repository === undefined),
    ({ id }) => id,
  );
  const sharing = groupBy(remarks, suggestionKey);
  return remarks.map((remark) =>
    remark.suggestion ? { ...remark, offer: offerOf(sharing.get(suggestionKey(remark)) ?? []) } : remark,
  );
}

/** Equal for the remarks that share a suggestion. */
export function suggestionKey({ location, suggestion }: Remark): string {
  return JSON.stringify([location.path, suggestion?.startLine, suggestion?.text]);
}

function offerOf(sharing: readonly Remark[]): Prose | undefined {
  const tools = unique(sharing.flatMap(({ gates }) => gates ?? []));
  const errors = sharing.filter(({ gates }) => gates === undefined).length;
  if (tools.length === 0 && errors === 1) return undefined;
  const aims = [
    ...(errors > 0 ? [`fix ${errors === 1 ? "the error" : `${errors} errors`} on these lines`] : []),
    ...(tools.length > 0 ? [`have a person approve each call of ${codeList(tools, tools.length)}`] : []),
  ];
  return `To ${aims.join(", and ")}:`;
}

function onFinding({ fingerprint: id, rule, message, fix, location, suggestion }: Finding): Remark {
  return { id, title: `Error (${code(rule)})`, says: `${message} ${fix}`.trim(), location, suggestion };
}

function onChange({ fingerprints, risk, rules, item, summary, location, suggestion }: Change): Remark {
  return {
    id: fingerprint(fingerprints.toSorted()),
    title: `${risk === "critical" ? "Critical" : "High"} risk (${codeList(rules)})`,
    says: summary,
    location,
    suggestion,
    gates: item,
  };
}

/** False when it would have to be altered to be shown, and so would write something else into the file. */
export function canShow({ text }: Suggestion): boolean {
  return text.length <= LONGEST_SUGGESTION && codeBlock("suggestion", text).value === text;
}

export function bodyOf({ id, title, says, offer }: Remark, suggestion: Suggestion | undefined): string {
  const markdown = serialise([
    { type: "paragraph", children: [...strong(inline(title)), words(": "), ...inline(says)] },
    ...(suggestion && offer ? [paragraph(offer)] : []),
    ...(suggestion ? [codeBlock("suggestion", suggestion.text)] : []),
  ]);
  return `<!-- kagent-review:inline ${id} -->\n\n${markdown.trim()}`;
}

export function remarkIdIn(body: string): string | undefined {
  return MARKER.exec(body)?.[1];
}

/** Keeps what was said, for the replies to make sense, and drops the suggestion. */
export function outdated(body: string): string {
  const [marker, said] = body.split(/\r?\n\r?\n/);
  return said === OUTDATED ? body : [marker, OUTDATED, `> ${said ?? ""}`].join("\n\n");
}
