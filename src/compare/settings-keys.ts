import { uniqueBy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import { canonical } from "../model/hash.js";
import type { KeyPath } from "../model/location.js";
import { listAt, recordAt, textAt, valueAt, type Fields } from "../model/values.js";
import { keyName, layOver, writtenKeys, type Key } from "../settings/keys.js";
import { without } from "../settings/layers.js";
import { matchesRepository, type LoadedPolicy } from "../settings/load-policy.js";
import { directionOf, type InForce } from "../settings/loosening.js";
import { POLICY_PATH, PolicyFile } from "../settings/policy-file.js";

/** One side of a settings file, or of a part of the policy. */
export interface Written extends InForce {
  readonly written: Fields;
  /** Where it stands in its file. */
  readonly at?: KeyPath;
}

/** One change for each key that is written differently. `prefix` names the part of the file. */
export function keyChanges(path: string, before: Written, after: Written, prefix = ""): Difference[] {
  const keys = uniqueBy([...writtenKeys(after.written), ...writtenKeys(before.written)], canonical);
  return keys.flatMap((key: Key): Difference[] => {
    const [was, is] = [valueAt(before.written, ...key), valueAt(after.written, ...key)];
    if (canonical(was) === canonical(is)) return [];
    const item = prefix + keyName(key);
    const holder = is === undefined ? before : after;
    return [
      {
        type: "settings-key",
        kind: "settings-changed",
        subject: null,
        item,
        key,
        direction: directionOf(key, before, after),
        before: was,
        after: is,
        at: { path, document: 0, keys: [...(holder.at ?? []), ...key] },
        side: is === undefined ? "base" : "head",
        content: [path, item, is],
      },
    ];
  });
}

function matchesOf({ written }: LoadedPolicy): string[] {
  return listAt(written, "repositories").map((entry) => textAt(entry, "match"));
}

/** Later entries win, so they can be compared one by one only while each is there once and they keep their order. */
function keepOrder(before: readonly string[], after: readonly string[]): boolean {
  const kept = (own: readonly string[], other: readonly string[]): string =>
    own.filter((match) => other.includes(match)).join();
  return (
    [before, after].every((side) => new Set(side).size === side.length) &&
    kept(before, after) === kept(after, before)
  );
}

/** The entry for some repositories, laid over the policy's other keys together with the entries that cover them all. */
function entryOf(policy: LoadedPolicy, match: string): Written {
  const index = matchesOf(policy).indexOf(match);
  const written = without(recordAt(policy.written, "repositories", index), ["match"]);
  const entries = listAt(policy.written, "repositories")
    .filter((entry) => matchesRepository([textAt(entry, "match")], match))
    .map((entry) => without(recordAt(entry), ["match"]));
  const settings = PolicyFile.parse(entries.reduce((under, over) => layOver(under, over), policy.written));
  return { written, settings, rules: policy.rules, at: ["repositories", index] };
}

export function policyKeyChanges(before: LoadedPolicy, after: LoadedPolicy): Difference[] {
  const [old, now] = [matchesOf(before), matchesOf(after)];
  const byEntry = keepOrder(old, now);
  const whole = ({ written, file, rules }: LoadedPolicy): Written => ({
    written: without(written, byEntry ? ["repositories"] : []),
    settings: file,
    rules,
  });
  return [
    ...keyChanges(POLICY_PATH, whole(before), whole(after)),
    ...(byEntry ? [...new Set([...now, ...old])] : []).flatMap((match) =>
      keyChanges(POLICY_PATH, entryOf(before, match), entryOf(after, match), `repositories[${match}].`),
    ),
  ];
}
