import type { Grant } from "../model/capability.js";
import type { Difference } from "../model/difference.js";
import { grantsOf, grantsOfKind, settingsOfObject, type InventoryObject } from "../model/inventory.js";
import { nameOf, partsOf, withoutGroup } from "../model/subject.js";
import { renamedGrant, renameFor, type Comparison, type Pair } from "./comparison.js";
import { fieldChanges } from "./fields.js";
import { grantChanges } from "./grants.js";
import { hadShell, isMigration } from "./migration.js";
import { settingChange, settingEdits } from "./settings.js";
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

/** A shell is news only to an agent that had none. If the agent is as it was, the chart gave it. */
function shellChanges(pair: Pair, change: Difference): Difference[] {
  if (change.type !== "grant-added" || change.grant.kind !== "shell" || !pair.before) return [change];
  if (isMigration(pair)) return hadShell(pair.before) ? [] : [change];
  return [{ ...change, at: change.grant.chartAt ?? change.at }];
}

/** The fields that no reader consumed in an agent's template, Harness and policies. */
function partFieldChanges(before: InventoryObject, after: InventoryObject): Difference[] {
  return settingEdits(settingsOfObject(before), settingsOfObject(after)).map((edit) => ({
    ...settingChange(after.subject, edit),
    kind: "field-changed",
    direction: "neutral",
    traits: {},
  }));
}

/** The changes of one kagent object that we can read. */
export function objectChanges(comparison: Comparison, pair: Pair): Difference[] {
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
  const former =
    comparison.renames.size > 0 || isMigration(pair)
      ? grantsOf(before).map((grant) => renamedGrant(grant, rename))
      : grantsOf(before);
  const identity = identityChanges(before, after);
  const rest = [
    ...toolChanges(comparison, pair),
    ...grantChanges(comparison, after.subject, former, grants).flatMap((change) =>
      shellChanges(pair, change),
    ),
    // The fields of two API generations' agents have nothing in common.
    ...(after.agent && isMigration(pair)
      ? []
      : [...fieldChanges(comparison, before, after), ...partFieldChanges(before, after)]),
  ];
  // What a Declarative agent listed may all be in the image now, so its going is no narrowing.
  const becameByo = identity.some(({ direction }) => direction === "wider");
  return [...identity, ...rest.filter(({ side }) => !becameByo || side === "head")];
}
