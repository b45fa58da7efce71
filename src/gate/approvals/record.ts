import { createHmac, timingSafeEqual } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as z from "zod";
import { BYPASSES, OUTCOMES, type Widening } from "../../model/audit.js";

const PublishedReport = z.object({
  head: z.string(),
  target: z.string(),
  /** When it was published, by GitHub's clock. */
  at: z.number(),
  digest: z.string(),
  /** Of the changes that needed approval. Empty when there was no room for them. */
  fingerprints: z.array(z.string()),
  /** The approvals that were asked for. Only under an organisation's policy. */
  tiers: z.array(z.object({ count: z.number(), from: z.array(z.string()) })).optional(),
  /** See `promptsOf`. Absent in older records, and when there was no room. No approval depends on it. */
  prompts: z.record(z.string(), z.string()).optional(),
});
export type PublishedReport = z.infer<typeof PublishedReport>;

const Agreement = z.object({
  approvers: z.array(z.string()),
  override: z.object({ login: z.string(), reason: z.string() }).optional(),
});
export type Agreement = z.infer<typeof Agreement>;

/** What a merge did, and who had agreed to it by then. */
const MergeDecision = Agreement.extend({
  commit: z.string(),
  /** The target branch's tip before the merge. */
  before: z.string(),
  head: z.string(),
  target: z.string(),
  toDefaultBranch: z.boolean(),
  at: z.number(),
  author: z.string(),
  mergedBy: z.string(),
  outcome: z.enum(OUTCOMES),
  bypass: z.enum(BYPASSES).optional(),
  /** Null when there was no room for them, or the policy could not be used. */
  widenings: z.array(z.custom<Widening>()).nullable(),
});
export type MergeDecision = z.infer<typeof MergeDecision>;

/** What each of our reports showed, oldest first. It is hidden in our comment, as there is no database. */
const ReportRecord = z.object({
  version: z.literal(1),
  showings: z.array(PublishedReport),
  /** By review id: the digests that it was taken to approve when we first saw it. */
  reviews: z.record(z.string(), z.array(z.string())),
  /** Who made the latest report pass. */
  agreed: Agreement.extend({ head: z.string(), digest: z.string() }).optional(),
  decision: MergeDecision.optional(),
});
export type ReportRecord = z.infer<typeof ReportRecord>;

const NO_RECORD: ReportRecord = { version: 1, showings: [], reviews: {} };
export const MAX_RECORD_BYTES = 20_000;
const MOST_REPORTS = 100;
const HIDDEN = /^<!-- kagent-review record ([\w-]+)\.([\w-]{43}) -->/gm;

/** `binding` names the pull request, so that a record is worth nothing on another. */
export interface Signer {
  readonly key: string;
  readonly binding: string;
}

function signature({ key, binding }: Signer, payload: string): string {
  return createHmac("sha256", key).update(`record\0${binding}\0${payload}`).digest("base64url");
}

export function bindingOf(repositoryId: number, number: number): string {
  return `${repositoryId}#${number}`;
}

/** Whether the text has something that claims to be a record. */
export function claimsRecord(body: string): boolean {
  return body.includes("<!-- kagent-review record ");
}

export function readRecord(body: string, signer: Signer | undefined): ReportRecord {
  return verifiedRecord(body, signer) ?? NO_RECORD;
}

/** Privileged users can edit our comment, so nothing in it counts without our signature. */
export function verifiedRecord(body: string, signer: Signer | undefined): ReportRecord | undefined {
  // Ours is the last, as the report above it quotes manifests. An edit may have added text below it.
  const [, payload, signed] = [...body.matchAll(HIDDEN)].at(-1) ?? [];
  if (
    !signer ||
    !payload ||
    !signed ||
    !timingSafeEqual(Buffer.from(signed), Buffer.from(signature(signer, payload)))
  )
    return undefined;
  return ReportRecord.safeParse(JSON.parse(inflateRawSync(Buffer.from(payload, "base64url")).toString()))
    .data;
}

/**
 * When it must shrink, prompts go first and then the oldest showings. That can only make an approval lapse.
 * A decision's widenings go last.
 */
export function hiddenRecord(record: ReportRecord, signer: Signer | undefined): string {
  const [oldest, ...rest] = record.showings;
  const { decision } = record;
  if (!signer || (!oldest && !decision)) return "";
  const payload = deflateRawSync(JSON.stringify(record)).toString("base64url");
  const text = `\n\n<!-- kagent-review record ${payload}.${signature(signer, payload)} -->`;
  if (text.length <= MAX_RECORD_BYTES && record.showings.length <= MOST_REPORTS) return text;
  if (text.length > MAX_RECORD_BYTES && record.showings.some(({ prompts }) => prompts))
    return hiddenRecord(withPromptsOnlyOf(record), signer);
  if (rest.length > 0) return hiddenRecord({ ...record, showings: rest }, signer);
  if (decision) {
    const kept = oldest ? decision : { ...decision, widenings: null };
    return hiddenRecord({ ...NO_RECORD, decision: kept }, signer);
  }
  return oldest && oldest.fingerprints.length > 0
    ? hiddenRecord({ ...record, showings: [{ ...oldest, fingerprints: [] }] }, signer)
    : hiddenRecord({ ...record, reviews: {} }, signer);
}

/** Prompts are kept by the names of agents. With no `names`, all go. */
export function withPromptsOnlyOf(record: ReportRecord, names?: readonly string[]): ReportRecord {
  const showings = record.showings.map(({ prompts, ...report }) => ({
    ...report,
    prompts:
      names &&
      prompts &&
      Object.fromEntries(Object.entries(prompts).filter(([name]) => names.includes(name))),
  }));
  return { ...record, showings };
}

export function withPublishedReport(record: ReportRecord, report: PublishedReport): ReportRecord {
  const last = record.showings.at(-1);
  const same = last?.head === report.head && last.digest === report.digest && last.target === report.target;
  return same ? record : { ...record, showings: [...record.showings, report] };
}

/** Those that were the latest at some moment of that second, which is as finely as GitHub tells time. */
export function reportsAt({ showings }: ReportRecord, time: number): PublishedReport[] {
  return showings.filter(({ at }, index) => at <= time && (showings[index + 1]?.at ?? Infinity) >= time);
}
