import { grantKey } from "../model/capability.js";
import { groupBy, lazy } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import {
  grantsOf,
  grantsOfKind,
  isKagentObject,
  isReadObject,
  isUnderReview,
  toolsOf,
  unreadOf,
  type InventoryObject,
} from "../model/inventory.js";
import { partsOf, withoutGroup, type Subject } from "../model/subject.js";
import { renamedGrant, type Comparison, type Rename, type Renames } from "./comparison.js";
import { migratedNames } from "./migration.js";

/** One round for servers and models, and one for each level of sub-agents. */
const ROUNDS = 12;

function signature(object: InventoryObject, renames: Renames): string {
  const rename: Rename = (text) => renames.get(text) ?? text;
  const grants = grantsOf(object)
    .filter(({ kind }) => kind !== "prompt")
    .map((grant) => renamedGrant(grant, rename))
    .map((grant) => [grantKey(grant), ...grant.values].join(" "));
  const tools = toolsOf(object).map((tool) =>
    [rename(tool.server), tool.name, tool.gated, tool.class].join(" "),
  );
  // An agent that holds nothing is like any other, so only its prompt can tell that it is the same one.
  const isBare = tools.length === 0 && grantsOfKind(object, "delegation").length === 0;
  const prompt = isBare ? grantsOfKind(object, "prompt")[0]?.values : undefined;
  const part = object.role === "part" ? unreadOf(object)?.manifest.body.spec : undefined;
  return canonical([{ ...partsOf(object.subject), name: "" }, grants.sort(), tools.sort(), prompt, part]);
}

function onlyIn({ objects }: InventoryIndex, other: InventoryIndex): InventoryObject[] {
  return objects.filter((object) => !other.get(object.subject) && isUnderReview(object));
}

/** A new object is compared with its namesake of another API group, whether that goes or stays. */
function namesakes(base: InventoryIndex, added: readonly InventoryObject[]): [Subject, Subject][] {
  const earlier = lazy(
    () =>
      new Map(
        base.objects
          .filter((each) => isKagentObject(each) && isUnderReview(each))
          .map(({ subject }) => [withoutGroup(subject), subject]),
      ),
  );
  return added.filter(isKagentObject).flatMap(({ subject }): [Subject, Subject][] => {
    const former = earlier().get(withoutGroup(subject));
    return former === undefined ? [] : [[subject, former]];
  });
}

/** Pairs each removed object with its namesake, or with an added one that has equal capabilities. */
export function findRenames(
  base: InventoryIndex,
  head: InventoryIndex,
): Pick<Comparison, "renames" | "formerNames" | "migrations"> {
  const added = onlyIn(head, base);
  const formerNames = new Map(namesakes(base, added));
  const renames = new Map(
    [...formerNames].flatMap(([after, before]) => (head.get(before) ? [] : [[before, after] as const])),
  );
  const migrations = new Map(
    [...formerNames].flatMap(([subject, former]) => {
      const [before, after] = [base.get(former), head.get(subject)];
      return before && after ? [[subject, migratedNames(base, before, after)] as const] : [];
    }),
  );
  const removed = added.length > 0 ? onlyIn(base, head).filter(isReadObject) : [];
  const candidates = groupBy(
    removed.length > 0
      ? added.filter((object) => isReadObject(object) && !formerNames.has(object.subject))
      : [],
    (object) => signature(object, new Map()),
  );
  for (let round = 0, found = -1; round < ROUNDS && renames.size > found && candidates.size > 0; round += 1) {
    found = renames.size;
    for (const object of removed.filter(({ subject }) => !renames.has(subject))) {
      const match = candidates.get(signature(object, renames))?.shift();
      if (!match) continue;
      renames.set(object.subject, match.subject);
      formerNames.set(match.subject, object.subject);
    }
  }
  return { renames, formerNames, migrations };
}
