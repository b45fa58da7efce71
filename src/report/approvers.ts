import { unique } from "../model/collections.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import type { ApprovalNeed, ApprovalRule, Review } from "../model/review.js";
import { highestRisk } from "../model/risk.js";
import { qualifiedName } from "../model/subject.js";

export function describeNeed({ count: amount, from }: ApprovalRule): Prose {
  return `${amount} from ${from.length > 0 ? from.map(code).join(" or ") : "anyone with write access"}`;
}

function reasonFor({ changes }: Review, { servers, fingerprints }: ApprovalNeed): Prose {
  if (servers?.length === 0) return "as owner of a server in a private repository";
  if (servers) return `as owner of ${codeList(unique(servers.map(qualifiedName)), 3)}`;
  const wanted = new Set(fingerprints);
  const own = changes.filter((change) => change.fingerprints.some((each) => wanted.has(each)));
  const items = unique(own.map(({ item, kind }) => (item === "*" ? "all tools" : item || kind)));
  const risk = highestRisk(own.map((change) => change.risk));
  return `for ${items.length > 3 || items.length === 0 ? count(own.length, "change") : codeList(items)} (${risk})`;
}

/** Who is missing and for what, in one line. Empty where one settings file alone says who approves. */
export function waitingFor(review: Review, missing: readonly ApprovalNeed[] = review.approvals): Prose {
  const hasSeveralSources =
    review.policy.hasFloor === true || review.approvals.some(({ servers }) => servers);
  if (review.verdict !== "needs-approval" || missing.length === 0 || !hasSeveralSources) return "";
  return `Still needed: ${missing.map((need) => `${describeNeed(need)} ${reasonFor(review, need)}`).join("; ")}.`;
}
