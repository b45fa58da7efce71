import { placeOf } from "../manifests/manifest.js";
import { NOT_ANALYSED, type Difference } from "../model/difference.js";
import { unreadOf, type InventoryObject } from "../model/inventory.js";
import type { Place } from "../model/problem.js";
import { masked } from "../model/secrets.js";
import type { Comparison, Pair } from "./comparison.js";
import { changedFields, restOf } from "./unread-fields.js";

/** Every changed field that no reader consumed. */
export function fieldChanges(
  { refused }: Comparison,
  before: InventoryObject,
  after: InventoryObject,
): Difference[] {
  const [old, now] = [unreadOf(before), unreadOf(after)];
  if (!old || !now) return [];
  return changedFields(old, now).map((field): Difference => {
    const isGone = field.after === undefined;
    const at = isGone ? placeOf(old.manifest, field.beforeKeys) : placeOf(now.manifest, field.afterKeys);
    const isRefused = ({ keys }: Place): boolean =>
      keys.length > old.manifest.origin.keys.length && keys.every((key, index) => at.keys[index] === key);
    return {
      type: "field",
      kind: "field-changed",
      subject: after.subject,
      item: field.name,
      direction: "neutral",
      before: masked(field.before, field.beforeKeys),
      after: masked(field.after, field.afterKeys),
      at,
      side: isGone ? "base" : "head",
      traits: { wasInvalid: isGone && refused(before.subject).some(isRefused) },
      content: field.after,
    };
  });
}

/** These mean the same on any kind. */
const COSMETIC =
  /^(metadata\.(labels|annotations)\.(?!.*(amazonaws|iam\.gke|azure\.workload))|spec\.description$)/;

/** For a kagent kind or version that we cannot read. */
export function unreadableChanges(comparison: Comparison, { before, after }: Pair): Difference[] {
  const [old, now] = [unreadOf(before), unreadOf(after)];
  const fields = now ? changedFields(old, now) : [];
  if (!now || !fields[0]) return [];
  if (before && fields.every(({ name }) => COSMETIC.test(name)))
    return fieldChanges(comparison, before, after);
  const { manifest } = now;
  const content = restOf(now).fields;
  return [
    {
      ...NOT_ANALYSED,
      type: "unreadable",
      subject: after.subject,
      item: manifest.kind,
      apiVersion: manifest.group ? `${manifest.group}/${manifest.version}` : manifest.version,
      fields: before && fields.map(({ name }) => name),
      before: masked(restOf(old).fields),
      after: masked(content),
      at: before ? placeOf(manifest, fields[0].afterKeys) : after.at,
      side: "head",
      content,
    },
  ];
}
