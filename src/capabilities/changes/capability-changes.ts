import { isUnderReview } from "../../kagent/cluster.js";
import { referencesOf } from "../../kagent/v0/resolve/references.js";
import { count, type Prose } from "../../model/prose.js";
import type { Direction } from "../../model/review.js";
import type { Subject } from "../../model/subject.js";
import type { Capability, CapabilityKind } from "../capability.js";
import { capabilityKey } from "../held/held.js";
import { ANYWHERE } from "../held/identity.js";
import type { Scene } from "../scene.js";
import { addsUp, coversAll } from "./covers.js";
import { formerObject, renamed, title, type Comparison, type Difference } from "./difference.js";
import { textDiff } from "../../model/text-diff.js";

/** An object always has these, so only an edit is news. */
const ALWAYS_HELD: readonly CapabilityKind[] = ["prompt", "runtime", "endpoint"];
/** Their loss follows from other rows. */
const LOST_SILENTLY: readonly CapabilityKind[] = [...ALWAYS_HELD, "server", "command"];

/** A longer old value would bury the sentence, and the table has it. */
const LONGEST_ASIDE = 60;

export function withRenames(renames: Comparison["renames"], held: Capability): Capability {
  if (renames.size === 0) return held;
  const rename = (text: string): string => renamed(renames, text);
  return {
    ...held,
    id: held.id.map(rename),
    grants: held.grants.map(rename).sort(),
    from: held.from && rename(held.from),
  };
}

function uses({ cluster }: Scene, subject: Subject, shared: Subject | undefined): boolean {
  const spec = cluster.spec(subject);
  return spec !== undefined && referencesOf(spec).some(({ target }) => target === shared);
}

/** Whether the difference is an edit of a shared object, which has its own row that lists this agent. */
function isToldElsewhere(
  comparison: Comparison,
  subject: Subject,
  before?: Capability,
  after?: Capability,
): boolean {
  const shared = (after ?? before)?.from;
  if (shared === undefined || (before && after && before.from !== shared)) return false;
  const [formerSelf, formerShared] = [formerObject(comparison, subject), formerObject(comparison, shared)];
  const now = comparison.head.cluster.objects.get(shared);
  if (!formerSelf || !formerShared || (now && !isUnderReview(now))) return false;
  return (
    uses(comparison.base, formerSelf.subject, formerShared.subject) && uses(comparison.head, subject, shared)
  );
}

function directionOf(before: Capability, after: Capability, held: readonly string[]): Direction {
  if (after.kind === "prompt" || after.kind === "runtime") return "neutral";
  if (after.kind === "model")
    return after.traits?.outside && before.endpoint !== after.endpoint ? "wider" : "neutral";
  return coversAll(after.kind, held, after.grants) ? "narrower" : "wider";
}

function describeEdit(
  subject: Subject,
  before: Capability,
  after: Capability,
): Pick<Difference, "summary" | "before" | "after" | "diff"> {
  if (after.kind === "prompt") {
    const diff =
      before.text === undefined || after.text === undefined ? undefined : textDiff(before.text, after.text);
    const lines = (sign: string): number =>
      diff?.split("\n").filter((line) => line.startsWith(sign)).length ?? 0;
    const size = diff ? `${count(lines("+"), "line")} added, ${lines("-")} removed` : "text not shown";
    const moved = before.shown !== after.shown;
    const summary = `${title(subject)} has another prompt (${size}).`;
    return {
      summary,
      before: moved ? before.shown : "earlier text",
      after: moved ? `${after.shown}: ${size}` : size,
      diff: diff === "" ? undefined : diff,
    };
  }
  const same = before.shown === after.shown;
  const was: Prose = before.what !== after.what ? `${before.what}, ${before.shown}` : before.shown;
  const note =
    same && before.what === after.what
      ? " (its content changed)"
      : was.length > LONGEST_ASIDE
        ? ""
        : `. Before: ${was}`;
  return {
    summary: `${title(subject)} now ${after.does}${after.kind === "delegation" ? `, with ${after.shown}` : ""}${note}.`,
    before: was,
    after: same && before.what === after.what ? `${after.shown}, changed` : after.shown,
  };
}

/** The differences between two lists of one subject's capabilities. The base's list has had its renames applied. */
export function capabilityChanges(
  comparison: Comparison,
  subject: Subject,
  base: readonly Capability[],
  head: readonly Capability[],
): Difference[] {
  const [before, after] = [base, head].map(
    (list) => new Map(list.map((held) => [capabilityKey(held), held])),
  );
  const pool = (list: readonly Capability[], kind: CapabilityKind): string[] =>
    list.filter((held) => held.kind === kind).flatMap(({ grants }) => grants);
  const common = (
    held: Capability,
  ): Pick<Difference, "subject" | "item" | "what" | "at" | "traits" | "content" | "flow"> => ({
    subject,
    item: held.item,
    what: held.what,
    flow: held.flow,
    at: held.at,
    traits: {
      ...held.traits,
      capability: held.kind,
      firstUse: held.uses?.some((use) => !comparison.alreadyUsed(use)) ?? false,
    },
    content: [held.id, held.grants, held.traits?.host],
  });

  const gained = head.flatMap((held): Difference[] => {
    const old = before?.get(capabilityKey(held));
    if (old?.grants.join("\0") === held.grants.join("\0") || isToldElsewhere(comparison, subject, old, held))
      return [];
    const had = addsUp(held.kind) ? pool(base, held.kind) : (old?.grants ?? []);
    if (old) {
      const edit = {
        ...common(held),
        ...describeEdit(subject, old, held),
        kind: `${held.kind}-changed`,
        side: "head",
      } as const;
      const part = held.parts?.find(({ content }) => !old.parts?.some((each) => each.content === content));
      const sameEndpoint = held.endpoint !== undefined && old.endpoint === held.endpoint;
      return [
        {
          ...edit,
          at: part?.at ?? edit.at,
          direction: directionOf(old, held, had),
          traits: { ...edit.traits, sameEndpoint },
        },
      ];
    }
    if (ALWAYS_HELD.includes(held.kind) || (addsUp(held.kind) && coversAll(held.kind, had, held.grants)))
      return [];
    const summary = `${title(subject)} now ${held.does}.`;
    // Egress opens when a policy goes, and the pod's own manifest may be untouched.
    const lifted = held.grants.includes(ANYWHERE) ? base.find(({ kind }) => kind === "egress") : undefined;
    const place = lifted ? ({ at: lifted.at, side: "base" } as const) : ({ side: "head" } as const);
    return [
      {
        ...common(held),
        ...place,
        kind: `${held.kind}-added`,
        direction: "wider",
        summary,
        before: "",
        after: held.shown,
      },
    ];
  });

  const lost = base.flatMap((held): Difference[] => {
    if (
      after?.has(capabilityKey(held)) ||
      LOST_SILENTLY.includes(held.kind) ||
      isToldElsewhere(comparison, subject, held)
    )
      return [];
    if (addsUp(held.kind) && coversAll(held.kind, pool(head, held.kind), held.grants)) return [];
    const summary = `${title(subject)} no longer ${held.does}.`;
    const traits = { capability: held.kind };
    return [
      {
        ...common(held),
        traits,
        kind: `${held.kind}-removed`,
        direction: "narrower",
        summary,
        before: held.shown,
        after: "",
        side: "base",
      },
    ];
  });
  return [...gained, ...lost];
}
