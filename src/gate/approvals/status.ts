import type { Person } from "../../github/client.js";
import { listComments } from "../../github/comments.js";
import { listContributors, listOpenPullRequests, type PullRequest } from "../../github/pulls.js";
import { lazy } from "../../model/collections.js";
import type { Prose } from "../../model/prose.js";
import type { ApprovalNeed } from "../../model/review.js";
import { listApprovals, type Approval } from "./approvals.js";
import { findOverride, type Override } from "./override.js";
import type { Agreement, ReportRecord } from "./record.js";
import { approvalContextOf, type ApprovalContext } from "./context.js";

/** Where a pull request stands with the people who must agree. */
export interface ApprovalStatus {
  readonly passes: boolean;
  readonly override?: Override;
  readonly approvers: readonly string[];
  /** Those of qualified people, lapsed or not. */
  readonly qualified: readonly Approval[];
  /** Approvals that something new has come after. */
  readonly lapsed: readonly Approval[];
  readonly refused: readonly { readonly login: string; readonly why: Prose }[];
  /** The tiers that are short, each with the count that it still needs. */
  readonly missing: readonly ApprovalNeed[];
  readonly reviews: ReportRecord["reviews"];
  /** The other open pull requests that share its check, if they were looked for, and those of them that do not pass. */
  readonly twins: readonly number[];
  readonly heldBy: readonly number[];
}

/** The pull requests that share a check, and all who have a hand in them. */
interface SharedCheck {
  readonly twins: () => Promise<PullRequest[]>;
  readonly contributors: () => Promise<number[] | undefined>;
}

/** The record has only so much room. */
const [MOST_RECORDED_APPROVERS, LONGEST_RECORDED_REASON] = [100, 1000];

export function agreementOf({ approvers, override }: ApprovalStatus): Agreement {
  return {
    approvers: approvers.slice(0, MOST_RECORDED_APPROVERS),
    override: override && { ...override, reason: override.reason.slice(0, LONGEST_RECORDED_REASON) },
  };
}

const NO_ACCESS = "they have no write access";

export function sharedCheckOf({ gate: { api }, pull }: ApprovalContext): SharedCheck {
  const twins = lazy(async () =>
    (await listOpenPullRequests(api)).filter(
      ({ number, head, target }) => number !== pull.number && head === pull.head && target === pull.target,
    ),
  );
  const contributors = lazy(async () => {
    const ofCommits = await listContributors(api, pull.number);
    return (
      ofCommits && [...ofCommits, ...[pull, ...(await twins())].flatMap(({ author }) => author?.id ?? [])]
    );
  });
  return { twins, contributors };
}

/** Why a person's approval counts for no tier. Undefined when it counts for one. */
export async function disqualification(
  { review, people, pull }: ApprovalContext,
  shared: SharedCheck,
  { id, login }: Person,
): Promise<Prose | undefined> {
  const OWN = "they have a hand in this pull request";
  if (!review.policy.selfApproval && id === pull.author?.id) return OWN;
  if (!(await people.canWrite(login))) return NO_ACCESS;
  if (!review.policy.selfApproval) {
    const contributors = await shared.contributors();
    if (!contributors) return "GitHub lists only 250 commits, so we cannot tell who wrote these. Squash some";
    if (contributors.includes(id)) return OWN;
  }
  for (const need of review.approvals) if (await fits(people, login, need)) return undefined;
  return "the settings name other approvers";
}

async function fits(
  people: ApprovalContext["people"],
  login: string,
  { from }: ApprovalNeed,
): Promise<boolean> {
  for (const name of from) if (await people.isNamed(login, name)) return true;
  return from.length === 0;
}

async function ownStatus(context: ApprovalContext, shared: SharedCheck): Promise<ApprovalStatus> {
  const { review, needed, people, record } = context;
  const nothing = {
    approvers: [],
    qualified: [],
    lapsed: [],
    refused: [],
    missing: [],
    reviews: record.reviews,
    twins: [],
    heldBy: [],
  };
  if (review.verdict === "pass") return { ...nothing, passes: true };
  const override = await findOverride(context);
  if (override || review.verdict === "fail") return { ...nothing, override, passes: override !== undefined };

  const { given, reviews } = await listApprovals(context);
  const judged = await Promise.all(
    given.map(async (each) => ({ ...each, why: await disqualification(context, shared, each.person) })),
  );
  const qualified = judged.filter(({ why }) => why === undefined);
  const holds = ({ seen }: Approval): boolean => needed.every((fingerprint) => seen.has(fingerprint));
  const approvers = qualified.filter(holds).map(({ person }) => person.login);
  const missing: ApprovalNeed[] = [];
  for (const need of review.approvals) {
    const have = (await Promise.all(approvers.map((login) => fits(people, login, need)))).filter(
      Boolean,
    ).length;
    if (have < need.count) missing.push({ ...need, count: need.count - have });
  }
  const refused = judged
    .flatMap(({ person, why }) => (why === undefined ? [] : [{ login: person.login, why }]))
    // The report shows only the first few, and outsiders must not crowd out a writer.
    .toSorted((a, b) => Number(a.why === NO_ACCESS) - Number(b.why === NO_ACCESS));
  return {
    ...nothing,
    passes: missing.length === 0,
    approvers,
    qualified,
    lapsed: qualified.filter((each) => !holds(each)),
    refused,
    missing,
    reviews,
  };
}

/** Open pull requests with one head and one target share a check, so it passes only if each of them does. */
export async function approvalStatusOf(context: ApprovalContext): Promise<ApprovalStatus> {
  const { gate, people, review } = context;
  const shared = sharedCheckOf(context);
  const own = await ownStatus(context, shared);
  if (!own.passes || review.verdict === "pass" || context.pull.merged) return own;
  const twins = await shared.twins();
  const heldBy: number[] = [];
  for (const twin of twins) {
    const other = approvalContextOf(gate, people, twin, review, await listComments(gate.api, twin.number));
    if (!(await ownStatus(other, shared)).passes) heldBy.push(twin.number);
  }
  return { ...own, twins: twins.map(({ number }) => number), heldBy, passes: heldBy.length === 0 };
}
