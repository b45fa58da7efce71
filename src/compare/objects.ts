import type { Grant } from "../model/capability.js";
import type { Difference } from "../model/difference.js";
import { grantsOf, grantsOfKind, type InventoryObject } from "../model/inventory.js";
import { nameOf, partsOf, withoutGroup } from "../model/subject.js";
import { renamedGrant, renameFor, type Comparison, type Pair } from "./comparison.js";
import { fieldChanges } from "./fields.js";
import { grantChanges } from "./grants.js";
import { inMigration, isMigration, isToldByItsAgents, migratedGrants } from "./migration.js";
import { partFieldChanges } from "./parts.js";
import { toolChanges } from "./tools.js";

type LifeEvent = Pick<Difference, "kind" | "subject" | "item" | "at"> & {
  readonly type: "object-added" | "object-removed";
  readonly object: InventoryObject;
};

function lifeEvent(object: InventoryObject, event: "added" | "removed"): LifeEvent {
  const { subject, at, agent } = object;
  return {
    type: `object-${event}`,
    kind: `${agent ? "agent" : "object"}-${event}`,
    subject,
    item: nameOf(subject),
    object,
    at,
  } as const;
}

export function removal(object: InventoryObject): Difference {
  return { ...lifeEvent(object, "removed"), direction: "narrower", side: "base", content: null };
}

export function creation(object: InventoryObject): Difference {
  const { subject, agent, provenance } = object;
  // Approvals that users have given are bound to this very text.
  const sort = `new ${agent ? `${agent.type} agent` : partsOf(subject).kind}${provenance === "chart" ? ", from the kagent chart" : ""}`;
  const content = [sort, grantsOfKind(object, "endpoint")[0]?.values];
  return { ...lifeEvent(object, "added"), direction: "wider", side: "head", content };
}

function identityChanges(before: InventoryObject, after: InventoryObject): Difference[] {
  const common = { subject: after.subject, side: "head" } as const;
  const former = before.subject;
  if (withoutGroup(former) !== withoutGroup(after.subject))
    return [
      {
        ...common,
        type: "renamed",
        kind: "renamed",
        item: nameOf(after.subject),
        direction: "neutral",
        former,
        at: after.at,
        content: former,
      },
    ];
  const [was, is] = [before.agent, after.agent];
  if (!was || !is || was.type === is.type) return [];
  const direction = is.type === "BYO" ? "wider" : "neutral";
  return [
    {
      ...common,
      type: "agent-type",
      kind: "type-changed",
      item: "type",
      direction,
      before: was.type,
      after: is.type,
      at: is.typeAt,
      content: is.type,
    },
  ];
}

/** A new model sends nothing until an agent uses it, and then that agent's row tells. Egress only ever limits. */
function isNewsWhenCreated({ role }: InventoryObject, { kind, uses }: Grant): boolean {
  if (role === "model") return kind === "caller-token" || kind === "unverified-tls";
  if (kind === "shell" || kind === "snapshots") return false;
  return kind !== "egress" && (kind !== "command" || Boolean(uses?.length));
}

/** Every sandbox has a command, if only its image's own. A shell that an agent gains by itself is the chart's doing. */
function sandboxChanges(pair: Pair, change: Difference): Difference[] {
  if (change.type !== "grant-added") return [change];
  const { grant } = change;
  if (grant.kind === "command" && grant.words.length === 0 && partsOf(pair.after.subject).otherGroup)
    return [];
  return [
    grant.kind === "shell" && !isMigration(pair) ? { ...change, at: grant.chartAt ?? change.at } : change,
  ];
}

function allChanges(comparison: Comparison, pair: Pair): Difference[] {
  const { before, after } = pair;
  const grants = grantsOf(after);
  if (!before) {
    const news = grants.filter((grant) => isNewsWhenCreated(after, grant));
    return [
      creation(after),
      ...toolChanges(comparison, pair),
      // Nothing restricted it before.
      ...grantChanges(
        comparison,
        after.subject,
        [],
        news.map((grant) => ({
          ...grant,
          isRestriction: false,
          traits: { ...grant.traits, restricts: false },
        })),
      ),
    ];
  }
  const rename = renameFor(comparison, after.subject);
  const former = isMigration(pair)
    ? migratedGrants(comparison, before, after)
    : comparison.renames.size > 0
      ? grantsOf(before).map((grant) => renamedGrant(grant, rename))
      : grantsOf(before);
  const identity = identityChanges(before, after);
  const rest = [
    ...toolChanges(comparison, pair),
    ...grantChanges(comparison, after.subject, former, grants)
      .flatMap((change) => sandboxChanges(pair, change))
      .flatMap((change) => (isMigration(pair) ? inMigration(after, change) : [change])),
    // The fields of two API generations' agents have nothing in common, and 0.x had no output schema.
    ...(after.agent && isMigration(pair)
      ? partFieldChanges(before, after).filter(({ item }) => item.endsWith(".outputSchema"))
      : [...fieldChanges(comparison, before, after), ...partFieldChanges(before, after)]),
  ];
  // What a Declarative agent listed may all be in the image now, so its going is no narrowing.
  const becameByo = identity.some(({ direction }) => direction === "wider");
  return [...identity, ...rest.filter(({ side }) => !becameByo || side === "head")];
}

/** The changes of one kagent object that we can read. */
export function objectChanges(comparison: Comparison, pair: Pair): Difference[] {
  return allChanges(comparison, pair).filter((change) => !isToldByItsAgents(comparison, pair, change));
}

/** A template, Harness or policy does nothing by itself. While an agent uses it, that agent's rows tell of its edits. */
export function partChanges(comparison: Comparison, { before, after }: Pair): Difference[] {
  const isUsed =
    comparison.head.agentsAbove(after.subject).length > 0 ||
    comparison.head.users(after.subject).some(({ role }) => role === "sandbox");
  // Nobody wrote the Harnesses of the chart, so the unused ones are no news.
  if (isUsed ? before : after.provenance === "chart") return [];
  const edits = before ? fieldChanges(comparison, before, after).slice(0, 1) : [creation(after)];
  return edits.map((change) => ({ ...change, direction: "neutral", traits: { capability: "part" } }));
}
