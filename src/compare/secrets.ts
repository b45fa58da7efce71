import type { Grant } from "../model/capability.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOfKind, type InventoryObject } from "../model/inventory.js";
import type { Subject } from "../model/subject.js";
import type { Comparison } from "./comparison.js";
import { orderOf } from "./order.js";

type Content = Grant & { readonly kind: "secret"; readonly as: "content" };

/** What a source, such as an ExternalSecret, puts in a Secret. */
function contentOf(source: InventoryObject | undefined): Content | undefined {
  return grantsOfKind(source, "secret").find((grant) => grant.as === "content");
}

/** All that fills a Secret that is in use. */
function sourcesOf(side: InventoryIndex, secret: Subject): InventoryObject[] {
  return (side.users(secret)[0]?.dependsOn ?? [])
    .flatMap((subject) => side.get(subject) ?? [])
    .filter((source) => contentOf(source)?.source.subject === secret);
}

/** A Secret that comes or goes along with its users is told in their rows. */
function staysInUse({ base, head }: Comparison, secret: Subject): boolean {
  return base.users(secret).length > 0 && head.users(secret).length > 0;
}

/** Whoever runs an outside tool server can use the credential as they please. */
function goesOutside(side: InventoryIndex, secret: Subject): boolean {
  return side
    .users(secret)
    .some(
      (each) =>
        each.role !== "model" &&
        grantsOfKind(each, "header").some(({ to, source }) => to.outside && source?.subject === secret),
    );
}

/** Another vault or role behind a store is another credential in each Secret that is filled from it. */
export function ratedAsSecretSource(
  { head }: Comparison,
  subject: Subject,
  changes: Difference[],
): Difference[] {
  const fillsOutside = head
    .users(subject)
    .filter(({ role }) => role === "secret")
    .flatMap((maker) => grantsOfKind(maker, "secret"))
    .some(({ source }) => source && goesOutside(head, source.subject));
  return fillsOutside
    ? changes.map((change) => (change.direction === "neutral" ? { ...change, direction: "wider" } : change))
    : changes;
}

function supplied(comparison: Comparison, subject: Subject, now: Content, old?: Content): Difference[] {
  const { base, head } = comparison;
  const secret = now.source.subject;
  if (!staysInUse(comparison, secret)) return [];
  const earlier = sourcesOf(base, secret).flatMap((source) => contentOf(source) ?? []);
  if (earlier.some((each) => orderOf(each, now) === "same")) return [];
  // A source that filled another Secret brings a credential that was meant for something else.
  const outside = (earlier.length > 0 || old !== undefined) && goesOutside(head, secret);
  const keepsOthers = (earlier.length > 0 ? earlier : [{ others: undefined }]).every(
    ({ others }) => others === now.others,
  );
  return [
    {
      type: "secret",
      kind: "secret-changed",
      subject,
      item: now.item,
      direction: outside ? "wider" : "neutral",
      event: earlier.length > 0 ? "changed" : "added",
      at: now.at,
      side: "head",
      traits: { capability: now.kind, credential: true, outside },
      content: keepsOthers ? [now.written] : [now.written, now.others],
    },
  ];
}

function withdrawn(comparison: Comparison, subject: Subject, old: Content): Difference[] {
  const { base, head } = comparison;
  const secret = old.source.subject;
  if (!staysInUse(comparison, secret)) return [];
  const [earlier, left] = [sourcesOf(base, secret), sourcesOf(head, secret)];
  // One that takes its place has been compared with it.
  const isReplaced = left.some((source) => {
    const content = contentOf(source);
    return (
      (content && orderOf(old, content) === "same") ||
      !earlier.some((each) => contentOf(each)?.values[0] === content?.values[0])
    );
  });
  if (isReplaced) return [];
  // What it wrote over now counts.
  const outside = left.length > 0 && goesOutside(head, secret);
  return [
    {
      type: "secret",
      kind: "secret-changed",
      subject,
      item: old.item,
      direction: outside ? "wider" : "neutral",
      event: "removed",
      at: old.at,
      side: "base",
      traits: { capability: old.kind, credential: true, outside },
      content: [secret, left.map((source) => contentOf(source)?.values)],
    },
  ];
}

/** A source that starts to fill a Secret in use, fills it with something else, or stops. */
export function secretChanges(
  comparison: Comparison,
  subject: Subject,
  before: InventoryObject | undefined,
  after: InventoryObject | undefined,
): Difference[] {
  const [old, now] = [contentOf(before), contentOf(after)];
  return [
    ...(now ? supplied(comparison, subject, now, old) : []),
    ...(old && old.source.subject !== now?.source.subject ? withdrawn(comparison, subject, old) : []),
  ];
}
