import { argumentsSetting } from "../cluster/settings/values.js";
import { allowsAnyEgress, grantKey, hashedValues, type Grant } from "../model/capability.js";
import type { Difference } from "../model/difference.js";
import { isUnderReview, toolsOf, type InventoryObject } from "../model/inventory.js";
import type { Direction } from "../model/review.js";
import type { Subject } from "../model/subject.js";
import { ALL_TOOLS } from "../model/tool.js";
import { formerObject, type Comparison } from "./comparison.js";
import { covers, orderOf } from "./order.js";
import { settingDirection } from "./settings.js";

type GrantEvent = Pick<Difference, "kind" | "subject" | "item" | "at" | "side" | "traits" | "content"> & {
  readonly grant: Grant;
};

/** An object always has these, so only an edit is news. */
const ALWAYS_HELD: readonly Grant["kind"][] = ["prompt", "runtime", "endpoint"];
/** Their loss follows from other rows. */
const LOST_SILENTLY: readonly Grant["kind"][] = [...ALWAYS_HELD, "server", "command"];
/** Bindings and egress rules add up, so each is judged against all the others of its kind. */
const ADD_UP: readonly Grant["kind"][] = ["rbac", "egress", "origin"];

const MAY_RESTRICT: readonly Grant["kind"][] = ["variable", "header", "env-source", "mount", "sidecar"];

/** Whether the difference is an edit of a shared object, which has its own row that lists this agent. */
function isToldElsewhere(comparison: Comparison, subject: Subject, before?: Grant, after?: Grant): boolean {
  const shared = (after ?? before)?.from;
  if (shared === undefined || (before && after && before.from !== shared)) return false;
  if ((after ?? before)?.kind === "header" && comparison.migrations.has(subject)) return false;
  const [formerSelf, formerShared] = [formerObject(comparison, subject), formerObject(comparison, shared)];
  const now = comparison.head.get(shared);
  if (!formerSelf || !formerShared || (now && !isUnderReview(now))) return false;
  return (
    formerSelf.dependsOn.includes(formerShared.subject) &&
    (comparison.head.get(subject)?.dependsOn.includes(shared) ?? false)
  );
}

/** Whether it goes to an object that is still named, and that we could read on the base but no longer can. */
function hasLeftOurView({ base, head }: Comparison, subject: Subject, { to, from }: Grant): boolean {
  const target = from ?? to?.id ?? "";
  const isRead = (object: InventoryObject | undefined): boolean =>
    object !== undefined && object.role !== "unreadable";
  const hasLeft = (each: Subject): boolean => isRead(base.get(each)) && !isRead(head.get(each));
  if (!head.get(subject)?.dependsOn.includes(target)) return false;
  const onward = to?.onward
    ? [target, ...head.below(target).keys()].flatMap((each) => head.get(each)?.dependsOn ?? [])
    : [];
  return [target, ...onward].some(hasLeft);
}

/** Another key for a model host that already gets prompts is routine, unless it is the key of another host. */
function isKnownUse({ alreadyUsed, alreadySent }: Comparison, { kind }: Grant, use: string): boolean {
  const [, credential, host] = /^credential (.*) to (.*)$/s.exec(use) ?? [];
  const isModelKey = credential !== undefined && (kind === "api-key" || kind === "model");
  return alreadyUsed(use) || (isModelKey && alreadyUsed(`prompts to ${host}`) && !alreadySent(credential));
}

/** Whether the same program answers at a server's new URL, and no agent can gain a tool by it. */
function isSameServer(comparison: Comparison, subject: Subject, before: Grant, after: Grant): boolean {
  const { head } = comparison;
  const [was, is] = [formerObject(comparison, subject), head.get(subject)];
  if (after.listener === undefined || after.to?.outside !== false || !was || !is) return false;
  const followsChart = [was, is, ...is.dependsOn.map(head.get)].every((each) => each?.provenance === "chart");
  if (followsChart && is.dependsOn.length > 0) return true;
  const takesAll = (agent: InventoryObject): boolean =>
    toolsOf(agent).some(({ server, name }) => server === subject && name === ALL_TOOLS);
  // Behind a gateway, another path is another server.
  return (
    before.listener === after.listener &&
    was.rules?.join() === is.rules?.join() &&
    !head.users(subject).some(takesAll)
  );
}

function directionOf(before: Grant, after: Grant, isCovered: boolean): Direction {
  if (after.kind === "prompt" || after.kind === "runtime") return "neutral";
  if (after.isRestriction && !before.isRestriction) return "narrower";
  // Fewer variables can be fewer restrictions.
  if (after.kind === "env-source" && after.traits?.restricts !== before.traits?.restricts) return "wider";
  if (after.kind === "model")
    return after.to?.outside && !hasSameEndpoint(before, after) ? "wider" : "neutral";
  return isCovered ? "narrower" : "wider";
}

/** These can as well restrict as grant, so one that goes is no narrowing, unless it is a credential or its receiver went too. */
function directionOfLoss({ head }: Comparison, subject: Subject, { kind, traits, to }: Grant): Direction {
  if (!MAY_RESTRICT.includes(kind) || traits?.privileged) return "narrower";
  if (to?.id && !head.get(subject)?.dependsOn.includes(to.id)) return "narrower";
  if (traits?.restricts === true || traits?.redirects === true) return "wider";
  return traits?.credential && kind !== "env-source" ? "narrower" : "neutral";
}

/** An MCPServer's arguments are judged as those of any other server. */
function loosensArguments(subject: Subject, before: Grant, after: Grant): boolean {
  if (before.kind !== "command" || after.kind !== "command" || !subject.startsWith("MCPServer/"))
    return false;
  const [had, has] = [before, after].map(({ item, words, at }) => argumentsSetting(item, words, at));
  return settingDirection(had, has) === "wider";
}

function hasSameEndpoint(before: Grant, after: Grant): boolean {
  return (
    before.kind === "model" &&
    after.kind === "model" &&
    !!after.config &&
    before.config?.endpoint === after.config.endpoint
  );
}

/** The differences between two lists of one subject's grants. The base's list has had its renames applied. */
export function grantChanges(
  comparison: Comparison,
  subject: Subject,
  base: readonly Grant[],
  head: readonly Grant[],
): Difference[] {
  const byKey = (grants: readonly Grant[]): Map<string, Grant> =>
    new Map(grants.map((grant) => [grantKey(grant), grant]));
  const [before, after] = [byKey(base), byKey(head)];
  const isInPool = (pool: readonly Grant[], grant: Grant): boolean =>
    ADD_UP.includes(grant.kind) &&
    covers(
      pool.filter(({ kind }) => kind === grant.kind),
      grant,
    );
  const common = (grant: Grant, event: "added" | "changed" | "removed"): GrantEvent => {
    const { kind, item, at, key, to, traits, uses = [] } = grant;
    const firstUse = uses.some((use) => !isKnownUse(comparison, grant, use));
    return {
      kind: `${kind}-${event}`,
      subject,
      item,
      grant,
      at,
      side: "head",
      traits: {
        ...traits,
        host: to?.host,
        outside: to?.outside,
        plainHttp: to?.plainHttp,
        capability: kind,
        firstUse,
      },
      content: [key, hashedValues(grant), to?.host],
    } as const;
  };

  function changed(old: Grant, grant: Grant): Difference[] {
    const order = orderOf(old, grant);
    if (order === "same" || isToldElsewhere(comparison, subject, old, grant)) return [];
    const direction = isSameServer(comparison, subject, old, grant)
      ? "neutral"
      : directionOf(old, grant, order === "narrower" || isInPool(base, grant));
    if (direction === "narrower" && hasLeftOurView(comparison, subject, old)) return [];
    const edit = common(grant, "changed");
    const part = grant.parts?.find(({ content }) => !old.parts?.some((each) => each.content === content));
    const restricts =
      old.traits?.restricts === true ||
      grant.traits?.restricts === true ||
      loosensArguments(subject, old, grant);
    const traits = { ...edit.traits, restricts, sameEndpoint: hasSameEndpoint(old, grant) };
    return [{ ...edit, type: "grant-changed", before: old, direction, at: part?.at ?? grant.at, traits }];
  }

  function added(grant: Grant): Difference[] {
    if (
      ALWAYS_HELD.includes(grant.kind) ||
      isToldElsewhere(comparison, subject, undefined, grant) ||
      isInPool(base, grant)
    )
      return [];
    // Egress opens when a policy goes, and the pod's own manifest may be untouched.
    const lifted = allowsAnyEgress(grant) && base.find(({ kind }) => kind === "egress");
    return [
      {
        ...common(grant, "added"),
        ...(lifted && { at: lifted.at, side: "base" }),
        type: "grant-added",
        direction: grant.isRestriction ? "narrower" : "wider",
      },
    ];
  }

  function removed(grant: Grant): Difference[] {
    if (after.has(grantKey(grant)) || LOST_SILENTLY.includes(grant.kind) || isInPool(head, grant)) return [];
    if (
      isToldElsewhere(comparison, subject, grant) ||
      (grant.from && hasLeftOurView(comparison, subject, grant))
    )
      return [];
    const direction = directionOfLoss(comparison, subject, grant);
    return [
      {
        ...common(grant, "removed"),
        type: "grant-removed",
        direction,
        side: "base",
        traits: { capability: grant.kind, restricts: direction === "wider" },
      },
    ];
  }

  const gained = head.flatMap((grant) => {
    const old = before.get(grantKey(grant));
    return old ? changed(old, grant) : added(grant);
  });
  return [...gained, ...base.flatMap(removed)];
}
