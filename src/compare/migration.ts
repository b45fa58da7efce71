import { grantKey, type Grant } from "../model/capability.js";
import { uniqueBy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOf, grantsOfKind, toolsOf, type InventoryObject } from "../model/inventory.js";
import { nameOf, partsOf, withoutGroup, type Subject } from "../model/subject.js";
import {
  renamedGrant,
  renameFor,
  type Comparison,
  type Pair,
  type Rename,
  type Renames,
} from "./comparison.js";

export function isMigration({ before, after }: Pair): boolean {
  return before !== undefined && partsOf(before.subject).otherGroup !== partsOf(after.subject).otherGroup;
}

/**
 * The head's names for what an object named before it moved to another API group. A server is its address, whatever
 * kind of object stood for it. The rest go by name.
 */
export function migratedNames(
  base: InventoryIndex,
  before: InventoryObject,
  after: InventoryObject,
): Renames {
  const bare = (subject: Subject): string => withoutGroup(subject).replace(/^AgentTemplate\//, "Agent/");
  const byName = new Map(after.dependsOn.map((subject) => [bare(subject), subject]));
  const addresses = new Map(toolsOf(after).map(({ route, server }) => [server, route?.address]));
  const byAddress = new Map([...addresses].map(([server, address]) => [address, server]));
  const names = new Map<Subject, Subject>();
  for (const agent of [before.subject, ...base.below(before.subject).keys()])
    for (const subject of base.get(agent)?.dependsOn ?? [])
      names.set(subject, byName.get(bare(subject)) ?? subject);
  for (const { server, route } of base.effectiveTools(before.subject)) {
    const [namesake, address] = [byName.get(bare(server)), route?.address];
    // A namesake that is new has a row for its new address. One that was there before has none.
    const isSame = namesake && (!address || !base.get(namesake) || addresses.get(namesake) === address);
    names.set(server, isSame ? namesake : ((address ? byAddress.get(address) : undefined) ?? server));
  }
  return names;
}

/** Whether an agent could run any command before it had a shell of that name. */
function hadShell(before: InventoryObject): boolean {
  return (
    before.agent?.type === "BYO" ||
    toolsOf(before).some((tool) => tool.server === "" && tool.class === "exec")
  );
}

/** What a sub-agent brings along when it becomes part of its caller. */
const BROUGHT: readonly Grant["kind"][] = [
  "prompt",
  "model",
  "server",
  "header",
  "caller-token",
  "unverified-tls",
  "skill",
];
/** Only a program of one's own could have been restricted by these. */
const OF_THE_POD: readonly Grant["kind"][] = ["variable", "mount", "env-source", "sidecar"];

function memberGrants(
  { base }: Comparison,
  before: InventoryObject,
  now: readonly Grant[],
  rename: Rename,
): Grant[] {
  const members = new Set(now.flatMap(({ member, key }) => (member === undefined ? [] : key)));
  return [...base.below(before.subject).keys()]
    .filter((agent) => members.has(rename(agent)))
    .flatMap((agent) =>
      grantsOf(base.get(agent))
        .filter(({ kind }) => BROUGHT.includes(kind))
        .map((grant) =>
          // What goes to a server is the whole agent's. The prompt and the model stay the sub-agent's own.
          grant.to?.id || grant.kind === "skill"
            ? grant
            : { ...grant, key: [...grant.key, agent], member: nameOf(agent) },
        ),
    );
}

/** One of an agent's former grants, as the other generation would hold it. */
function translated(grant: Grant, before: InventoryObject, now: readonly Grant[]): Grant[] {
  const orItself = (equals: Grant[]): Grant[] => (equals.length > 0 ? equals : [grant]);
  switch (grant.kind) {
    case "runtime":
      return [{ ...grant, values: [grant.runtime] }];
    // The gateway allows no more than the servers, models and origins, which have rows of their own.
    case "egress":
      return [];
    case "skill":
      return orItself(now.filter((each) => each.kind === "skill" && each.source === grant.source));
    case "sandbox-domain":
      return orItself(
        now.filter(({ kind, to }) => kind === "origin" && to.host === grant.item && hadShell(before)),
      );
    default:
      return [grant];
  }
}

/** What an object held before it moved to another API group, in the terms of that group. */
export function migratedGrants(
  comparison: Comparison,
  before: InventoryObject,
  after: InventoryObject,
): Grant[] {
  const [rename, now] = [renameFor(comparison, after.subject), grantsOf(after)];
  const held = [...grantsOf(before), ...memberGrants(comparison, before, now, rename)]
    .flatMap((grant) => translated(grant, before, now))
    .map((grant) => ({
      ...renamedGrant(grant, rename),
      ...(grant.to && { to: { ...grant.to, id: rename(grant.to.id) } }),
    }));
  return uniqueBy([...held, ...(hadShell(before) ? grantsOfKind(after, "shell") : [])], grantKey);
}

/** A row of a migration, as a reviewer needs it. */
export function inMigration(after: InventoryObject, change: Difference): Difference[] {
  if (!("grant" in change)) return [change];
  const { kind } = change.grant;
  if (kind === "snapshots") return [{ ...change, direction: "neutral" }];
  if (change.type === "grant-removed" && OF_THE_POD.includes(kind) && after.agent?.type === "Declarative")
    return [{ ...change, direction: "narrower", traits: { capability: kind } }];
  return [change];
}

/** Each agent tells where the caller's token goes. Headers move from agents to servers, so one that moves tells of those too. */
export function isToldByItsAgents(
  { head, migrations }: Comparison,
  { before, after }: Pair,
  change: Difference,
): boolean {
  if (after.role !== "server") return false;
  const agents = head.agentsAbove(after.subject);
  if (change.traits?.capability === "caller-token") return agents.length > 0 || !before;
  if (change.traits?.capability !== "header") return false;
  return (
    agents.length > 0 &&
    (isMigration({ before, after }) || (!before && agents.every((agent) => migrations.has(agent))))
  );
}
