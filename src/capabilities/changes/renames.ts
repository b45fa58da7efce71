import { isUnderReview, type ClusterObject } from "../../kagent/cluster.js";
import { groupBy } from "../../model/collections.js";
import { canonical } from "../../model/hash.js";
import type { Subject } from "../../model/subject.js";
import { capabilityKey } from "../held/held.js";
import type { Scene } from "../scene.js";
import { withRenames } from "./capability-changes.js";
import { renamed } from "./difference.js";

/** One round for servers and models, and one for each level of sub-agents. */
const ROUNDS = 12;

function signature(
  scene: Scene,
  { subject, kind, namespace }: ClusterObject,
  renames: ReadonlyMap<Subject, Subject>,
): string {
  const held = scene
    .capabilities(subject)
    .filter((each) => each.kind !== "prompt")
    .map((each) => withRenames(renames, each))
    .map((each) => [capabilityKey(each), ...each.grants].join(" "));
  const tools = scene
    .ownTools(subject)
    .map((tool) => [renamed(renames, tool.server), tool.name, tool.gated, tool.class].join(" "));
  // An agent that holds nothing is like any other, so only its prompt can tell that it is the same one.
  const agent = scene.agent(subject);
  const prompt = tools.length === 0 && agent?.spec.delegates.length === 0 ? agent.prompt?.text : "";
  return canonical([kind, namespace, held.sort(), tools.sort(), prompt]);
}

function onlyIn(scene: Scene, other: Scene): ClusterObject[] {
  return [...scene.cluster.objects.values()].filter(
    (object) =>
      isUnderReview(object) &&
      !other.cluster.objects.has(object.subject) &&
      scene.cluster.spec(object.subject),
  );
}

/** Pairs each removed object with an added one that has equal capabilities. */
export function findRenames(base: Scene, head: Scene): Map<Subject, Subject> {
  const renames = new Map<Subject, Subject>();
  const removed = onlyIn(base, head);
  if (removed.length === 0) return renames;
  const added = groupBy(onlyIn(head, base), (object) => signature(head, object, new Map()));
  for (let round = 0, found = -1; round < ROUNDS && renames.size > found && added.size > 0; round += 1) {
    found = renames.size;
    for (const object of removed.filter(({ subject }) => !renames.has(subject))) {
      const match = added.get(signature(base, object, renames))?.shift();
      if (match) renames.set(object.subject, match.subject);
    }
  }
  return renames;
}
