import { MAX_ANNOTATIONS, type Annotation } from "../github/checks.js";
import type { Location } from "../model/location.js";
import type { Change, Finding, Review } from "../model/review.js";
import { compareRisk } from "../model/risk.js";
import { plainText } from "../report/plain.js";
import type { Places } from "./places.js";

type Remark = Omit<Annotation, "path" | "line"> & { readonly location: Location };

const LEVELS = ["failure", "warning", "notice"] as const;
const LEVEL_BY_SEVERITY = { error: "failure", warning: "warning", note: "notice" } as const;

/** New findings, and changes that are above low risk or need approval: the gravest that GitHub takes at once. */
export function annotationsOf(review: Review, places: Places): Annotation[] {
  const remarks = [
    ...review.changes.filter(deservesRemark).map(remarkOnChange),
    ...review.findings.filter(({ state }) => state === "new").map(remarkOnFinding),
  ].sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));

  const annotations: Annotation[] = [];
  for (const { location, ...remark } of remarks) {
    const line = places.headLine(location);
    if (line !== undefined) annotations.push({ ...remark, path: location.path, line });
    if (annotations.length === MAX_ANNOTATIONS) break;
  }
  return annotations;
}

function deservesRemark({ needsApproval, risk }: Change): boolean {
  return needsApproval || compareRisk(risk, "low") > 0;
}

function remarkOnChange({ needsApproval, risk, kind, summary, location }: Change): Remark {
  const level = needsApproval ? "warning" : "notice";
  return { level, title: `${kind} (${risk} risk)`, message: plainText(summary), location };
}

function remarkOnFinding({ severity, rule, message, fix, location }: Finding): Remark {
  const text = plainText(`${message} ${fix}`.trim());
  return { level: LEVEL_BY_SEVERITY[severity], title: plainText(rule), message: text, location };
}
