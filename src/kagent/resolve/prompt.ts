import { placeOf } from "../../manifests/manifest.js";
import type { Place, Problem } from "../../model/problem.js";
import { partsOf } from "../../model/subject.js";
import type { Cluster, ClusterObject } from "../cluster.js";
import type { PromptSpec } from "../read/agent.js";

export interface Prompt {
  /** What the model gets. A part that we cannot see stands as a line that names it. */
  readonly text: string;
  /** Whether `text` is the prompt's own, in whole or in part. */
  readonly visible: boolean;
  /** It comes from a Secret, and may never be shown. */
  readonly secret: boolean;
  readonly at: Place;
  readonly problems: readonly Problem[];
}

export function resolvePrompt(
  cluster: Cluster,
  agent: ClusterObject,
  { from, inline, keys }: PromptSpec,
): Prompt {
  if (!from) return { text: inline, visible: true, secret: false, at: placeOf(agent, keys), problems: [] };
  const data = cluster.data(from.subject);
  const text = data?.values.get(from.key ?? "");
  const holder = text === undefined ? undefined : data?.makers.at(-1);
  return {
    text: text ?? `[key ${from.key ?? ""} of ${from.subject}]`,
    visible: text !== undefined,
    secret: partsOf(from.subject).kind === "Secret",
    at: holder ? placeOf(holder, ["data", from.key ?? ""]) : placeOf(agent, keys),
    problems: [],
  };
}
