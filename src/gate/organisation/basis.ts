import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { rewriteCheck, type CheckRun } from "../../github/checks.js";
import { MAX_BODY_BYTES } from "../../github/client.js";
import { canonical } from "../../model/hash.js";
import type { Gate } from "../gate.js";
import { fetchTip } from "./neighbours.js";
import { hasFewerReaders, locate, type Neighbour, type Surroundings } from "./surroundings.js";

type Seen = Pick<Neighbour, "name" | "private"> & { readonly version?: string };

/** What a review rests on outside its repository. It is kept on the check run, where every process finds it. */
export interface Basis {
  readonly repository: string;
  readonly visibility: string;
  /** Its version is a hash of its files, and that of a link is a commit. */
  readonly policy: Seen;
  readonly linked: readonly Seen[];
  /** `Review.reads`. Undefined when any change of a link may matter. */
  readonly reads?: readonly string[];
}

const HIDDEN = /^<!-- kagent-review basis ([\w-]+) -->$/;
const REMOVED = {
  title: "Report removed",
  summary: "A repository's visibility has changed since. The newest run has the report.",
  text: "",
};
const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

export function basisOf({ policy, linked, ...own }: Surroundings, reads?: readonly string[]): Basis {
  return {
    ...own,
    policy: { name: policy.name, private: policy.private, version: policy.filesId },
    linked: linked.map((other) => ({ name: other.name, private: other.private, version: other.tip?.commit })),
    reads,
  };
}

function keyOf(signingKey: string, repositoryId: number): Buffer {
  return createHmac("sha256", signingKey).update(`basis\0${repositoryId}`).digest();
}

/** Encrypted, as it names repositories and commits that the check's readers may not see. */
export function hiddenBasis(gate: Gate, basis: Basis | undefined): string | undefined {
  if (!basis || gate.signingKey === undefined) return undefined;
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(gate.signingKey, gate.repositoryId), nonce);
  const sealed = [cipher.update(deflateRawSync(JSON.stringify(basis))), cipher.final()];
  const text = `<!-- kagent-review basis ${Buffer.concat([nonce, cipher.getAuthTag(), ...sealed]).toString("base64url")} -->`;
  if (text.length <= MAX_BODY_BYTES) return text;
  return basis.reads && hiddenBasis(gate, { ...basis, reads: undefined });
}

/** Undefined when there is none, or it was written with another key. */
export function readBasis({ signingKey, repositoryId }: Gate, text: string): Basis | undefined {
  const [, payload] = HIDDEN.exec(text) ?? [];
  if (!payload || signingKey === undefined) return undefined;
  const bytes = Buffer.from(payload, "base64url");
  try {
    const decipher = createDecipheriv(
      CIPHER,
      keyOf(signingKey, repositoryId),
      bytes.subarray(0, NONCE_BYTES),
      {
        authTagLength: TAG_BYTES,
      },
    ).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const plain = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return JSON.parse(inflateRawSync(plain).toString()) as Basis;
  } catch {
    return undefined;
  }
}

/** Whether a report that was written then may show what its readers must not see now. */
export function showsTooMuch(then: Basis | undefined, now: Basis | undefined): boolean {
  if (!then || !now) return false;
  const hidden = new Set([now.policy, ...now.linked].filter((each) => each.private).map(({ name }) => name));
  return (
    hasFewerReaders(then.visibility, now.visibility) ||
    [then.policy, ...then.linked].some((each) => !each.private && hidden.has(each.name))
  );
}

/** Runs stay on show beside the newest. GitHub has no way to remove their annotations. */
export async function removeExposedReports(
  gate: Gate,
  runs: readonly CheckRun[],
  now: Basis | undefined,
): Promise<void> {
  for (const run of runs)
    if (showsTooMuch(readBasis(gate, run.text), now)) await rewriteCheck(gate.api, { ...run, ...REMOVED });
}

function outline({ linked, ...rest }: Basis): string {
  const links = linked.map((other) => ({ ...other, version: other.version !== undefined }));
  return canonical({ ...rest, links, reads: undefined });
}

/** Whether a review with that basis would come out the same in these surroundings. In doubt it would not. */
export async function holdsIn(gate: Gate, basis: Basis, now: Surroundings): Promise<boolean> {
  if (!gate.neighbours || outline(basis) !== outline(basisOf(now))) return false;
  const reads = new Set(basis.reads);
  for (const [index, { name, tip }] of now.linked.entries()) {
    const before = basis.linked[index]?.version;
    if (!tip || !before || before === tip.commit) continue;
    if (!basis.reads) return false;
    // The mirror lacks the earlier commit if a force-push has removed it.
    const changed = await fetchTip(gate.neighbours, tip)
      .then((after) => gate.changedKeys({ ...after, name, before }))
      .catch(() => "everything" as const);
    if (changed === "everything" || changed.some((key) => reads.has(key))) return false;
  }
  return true;
}

export async function stillHolds(gate: Gate, basis: Basis | undefined): Promise<boolean> {
  const now = basis && (await locate(gate));
  return !basis || (now !== undefined && (await holdsIn(gate, basis, now)));
}
