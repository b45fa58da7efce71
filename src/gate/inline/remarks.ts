import { uniqueBy } from "../../model/collections.js";
import { fingerprint } from "../../model/hash.js";
import type { Location } from "../../model/location.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { isNewError, type Change, type Finding, type Review, type Suggestion } from "../../model/review.js";
import { compareRisk } from "../../model/risk.js";
import { codeBlock, inline, paragraph, serialise, strong, words } from "../../report/nodes.js";

/** What deserves a comment on its line. */
export interface Remark {
  /** The same from one push to the next. */
  readonly id: string;
  readonly title: Prose;
  readonly says: Prose;
  readonly location: Location;
  readonly suggestion?: Suggestion;
  /** What applying the suggestion does, where `says` does not tell. */
  readonly offer?: Prose;
}

const MARKER = /^<!-- kagent-review:inline (\w+) -->/;
const OUTDATED = "**Outdated.** This no longer holds.";
const LONGEST_SUGGESTION = 10_000;

/** Gravest first. */
export function remarksOf({ findings, changes }: Review): Remark[] {
  const errors = findings.filter(isNewError);
  const risky = changes.filter(({ risk }) => compareRisk(risk, "high") >= 0);
  const remarks = [...errors.map(onFinding), ...risky.map(onChange)];
  return uniqueBy(
    remarks.filter(({ location }) => location.repository === undefined),
    ({ id }) => id,
  );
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
    offer: `To have a person approve each call of ${code(item)}:`,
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
