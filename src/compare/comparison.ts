import type { Grant } from "../model/capability.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { isUnderReview, type InventoryObject } from "../model/inventory.js";
import type { Place } from "../model/problem.js";
import type { Subject } from "../model/subject.js";

export type Renames = ReadonlyMap<Subject, Subject>;

/** One environment, before and after. */
export interface Comparison {
  readonly base: InventoryIndex;
  readonly head: InventoryIndex;
  /** From the base's subject to the head's, for those that are gone. */
  readonly renames: Renames;
  /** From the head's subject to the one that it is compared with. */
  readonly formerNames: Renames;
  /** For each object that has moved to another API group: the head's names for what it named. */
  readonly migrations: ReadonlyMap<Subject, Renames>;
  /** Whether anything on the base already has this use of an outside host, an image or a package. */
  readonly alreadyUsed: (use: string) => boolean;
  /** Whether the base sends this credential anywhere. */
  readonly alreadySent: (credential: string) => boolean;
  /** The places of an object on the base that the API server would refuse. */
  readonly refused: (subject: Subject) => readonly Place[];
}

/** One object that is on the head. `before` is missing when it is new. */
export interface Pair {
  readonly before?: InventoryObject;
  readonly after: InventoryObject;
}

export type Rename = (text: string) => string;

/** The head's names for what an object of the base names. One that keeps an old name has not followed the rename. */
export function renameFor({ head, renames, migrations }: Comparison, owner: Subject): Rename {
  const migrated = migrations.get(owner);
  if (migrated) return (text) => migrated.get(text) ?? text;
  const kept = head.get(renames.get(owner) ?? owner)?.dependsOn;
  return (text) => (renames.has(text) && !kept?.includes(text) ? (renames.get(text) ?? text) : text);
}

export function renamedGrant(grant: Grant, rename: Rename): Grant {
  return {
    ...grant,
    key: grant.key.map(rename),
    values: grant.values.map(rename).sort(),
    from: grant.from && rename(grant.from),
  };
}

/** The base's object for a subject of the head, if it was under review. */
export function formerObject(
  { base, formerNames }: Comparison,
  subject: Subject,
): InventoryObject | undefined {
  const object = base.get(formerNames.get(subject) ?? subject);
  return isUnderReview(object) ? object : undefined;
}
