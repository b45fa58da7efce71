import { admit } from "../../kagent/v0/admission/admit.js";
import type { ClusterObject } from "../../kagent/cluster.js";
import { placeOf } from "../../manifests/manifest.js";
import { lazy } from "../../model/collections.js";
import { code, type Prose } from "../../model/prose.js";
import type { Capability } from "../capability.js";
import type { Scene } from "../scene.js";
import { capabilityChanges, withRenames } from "./capability-changes.js";
import { title, type Comparison, type Difference, type Pair } from "./difference.js";
import { fieldChanges } from "./field-changes.js";
import { textDiff } from "../../model/text-diff.js";
import { toolChanges } from "./tool-changes.js";

function noun(scene: Scene, { subject, kind }: ClusterObject): Prose {
  const agent = scene.agent(subject);
  return agent ? `${agent.spec.type} agent` : /^\w+$/.test(kind) ? kind : code(kind);
}

function kindOf(scene: Scene, object: ClusterObject, event: string): string {
  return `${scene.agent(object.subject) ? "agent" : "object"}-${event}`;
}

export function removal(base: Scene, object: ClusterObject): Difference {
  const { subject, name } = object;
  const summary = `${noun(base, object)} ${code(name)} is removed.`;
  const cells = { what: noun(base, object), before: "deployed", after: "removed" };
  return {
    ...cells,
    kind: kindOf(base, object, "removed"),
    subject,
    item: name,
    direction: "narrower",
    summary,
    at: placeOf(object),
    side: "base",
    content: null,
  };
}

function creation(head: Scene, object: ClusterObject, held: readonly Capability[]): Difference {
  const { subject, name, provenance } = object;
  const endpoint = held.find(({ kind }) => kind === "endpoint");
  const prompt = provenance === "manifest" ? held.find(({ kind }) => kind === "prompt")?.text : undefined;
  const what = `new ${noun(head, object)}${provenance === "chart" ? ", from the kagent chart" : ""}`;
  return {
    kind: kindOf(head, object, "added"),
    subject,
    item: name,
    direction: "wider",
    summary: `${code(name)} is a ${what}${endpoint ? ` that ${endpoint.does}` : ""}.`,
    what,
    before: "",
    after: endpoint?.shown ?? "deployed",
    diff: prompt ? textDiff("", prompt) : undefined,
    at: placeOf(object),
    side: "head",
    content: [what, endpoint?.grants],
  };
}

function identityChanges(
  { base, head }: Comparison,
  before: ClusterObject,
  after: ClusterObject,
): Difference[] {
  const [was, is] = [base.agent(before.subject)?.spec, head.agent(after.subject)?.spec];
  const common = { subject: after.subject, direction: "neutral", side: "head" } as const;
  if (before.subject !== after.subject) {
    const summary = `${title(before.subject)} is renamed ${code(after.name)}, with the same capabilities.`;
    return [
      {
        ...common,
        kind: "renamed",
        item: after.name,
        summary,
        what: "name",
        before: code(before.name),
        after: code(after.name),
        at: placeOf(after),
        content: before.subject,
      },
    ];
  }
  if (!was || !is || was.type === is.type) return [];
  const summary = `${title(after.subject)} becomes a ${is.type} agent${is.type === "BYO" ? ", whose tools are in its image" : ""}.`;
  const direction = is.type === "BYO" ? "wider" : "neutral";
  return [
    {
      ...common,
      direction,
      kind: "type-changed",
      item: "type",
      summary,
      what: "type",
      before: was.type,
      after: is.type,
      at: placeOf(after, is.typeKeys),
      content: is.type,
    },
  ];
}

/** A new model sends nothing until an agent uses it, and then that agent's row tells. Egress only ever limits. */
function isNewsWhenCreated(object: ClusterObject, { kind, uses }: Capability): boolean {
  if (object.kind === "ModelConfig") return kind === "caller-token" || kind === "unverified-tls";
  return kind !== "egress" && (kind !== "command" || Boolean(uses?.length));
}

/** The head borrows these from the base only if neither the object nor anything that it depends on has changed. */
function isUntouched({ base, head }: Comparison, before: ClusterObject, after: ClusterObject): boolean {
  return (
    base.capabilities(before.subject) === head.capabilities(after.subject) &&
    base.ownTools(before.subject) === head.ownTools(after.subject)
  );
}

/** The changes of one kagent object that we can read. */
export function objectChanges(comparison: Comparison, pair: Pair): Difference[] {
  const { base, head, renames } = comparison;
  const { before, after } = pair;
  if (before && isUntouched(comparison, before, after)) return [];
  const held = head.capabilities(after.subject);
  if (!before) {
    const news = held.filter((each) => isNewsWhenCreated(after, each));
    return [
      creation(head, after, held),
      ...toolChanges(comparison, pair),
      ...capabilityChanges(comparison, after.subject, [], news),
    ];
  }
  const formerlyHeld = base.capabilities(before.subject).map((each) => withRenames(renames, each));
  const refused = lazy(() =>
    admit(before, base.cluster.installation)
      .filter(({ rule, atMost }) => rule === "schema" && !atMost)
      .map(({ at }) => at.keys.slice(before.origin.keys.length))
      .filter((keys) => keys.length > 0),
  );
  const identity = identityChanges(comparison, before, after);
  const rest = [
    ...toolChanges(comparison, pair),
    ...capabilityChanges(comparison, after.subject, formerlyHeld, held),
    ...fieldChanges(before, after, refused),
  ];
  // What a Declarative agent listed may all be in the image now, so its going is no narrowing.
  const becameByo = identity.some(({ direction }) => direction === "wider");
  return [...identity, ...rest.filter(({ side }) => !becameByo || side === "head")];
}
