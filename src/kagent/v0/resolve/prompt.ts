import { dataNamed, type ClusterObject } from "../../../cluster/cluster.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { TemplateFailure } from "../../../model/causes/template.js";
import { fingerprint } from "../../../model/hash.js";
import type { Place, Problem } from "../../../model/problem.js";
import { partsOf } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { expand } from "../../template/expand.js";
import type { Context } from "../../template/functions.js";
import { TemplateError } from "../../template/tokens.js";
import type { AgentSpec, PromptSpec } from "../read/agent.js";
import type { ServerEntry } from "../read/tools.js";
import type { Server } from "./server.js";

/** A piece of a prompt, and where it is written. */
export interface PromptPart {
  readonly text: string;
  readonly at: Place;
}

export interface Prompt {
  /** What the model gets. A part that we cannot see stands as a line that names it. */
  readonly text: string;
  /** False when `text` is only a stand-in: for a source that we cannot see, or a template that we cannot expand. */
  readonly exact: boolean;
  /** It comes from a Secret, and may never be shown. */
  readonly secret: boolean;
  /** The message itself, then the fragments that it includes. */
  readonly parts: readonly [PromptPart, ...PromptPart[]];
  readonly problems: readonly Problem[];
}

interface ToolSource {
  readonly entry: ServerEntry;
  readonly server: Server;
}

function rawPrompt(
  cluster: EnvironmentModel,
  agent: ClusterObject,
  { from, inline, keys }: PromptSpec,
): Prompt {
  const data = from && dataNamed(cluster, from.subject);
  const written = from ? data?.values.get(from.key ?? "") : inline;
  const holder = written === undefined ? undefined : data?.makers.at(-1);
  const text = written ?? `[key ${from?.key ?? ""} of ${from?.subject ?? ""}]`;
  const at = holder ? placeOf(holder, ["data", from?.key ?? ""]) : placeOf(agent, keys);
  return {
    text,
    exact: written !== undefined,
    secret: partsOf(from?.subject ?? "").kind === "Secret",
    parts: [{ text, at }],
    problems: [],
  };
}

/** Every fragment, by `alias/key`, and the first key that two sources both give. */
function fragmentsOf(
  cluster: EnvironmentModel,
  { fragments }: PromptSpec,
): { known: Map<string, PromptPart>; clash?: string } {
  const known = new Map<string, PromptPart>();
  let clash: string | undefined;
  for (const { subject, alias } of fragments) {
    const data = dataNamed(cluster, subject);
    const holder = data?.makers.at(-1);
    for (const key of holder ? (data?.keys ?? []) : []) {
      const name = `${alias}/${key}`;
      if (known.has(name)) clash ??= name;
      if (holder)
        known.set(name, { text: data?.values.get(key) ?? `[${name}]`, at: placeOf(holder, ["data", key]) });
    }
  }
  return { known, clash };
}

function contextOf(
  { name, namespace }: ClusterObject,
  spec: AgentSpec,
  connections: readonly ToolSource[],
): Context {
  const httpFirst = connections.toSorted((a, b) => Number(a.server.sse) - Number(b.server.sse));
  return {
    AgentName: name,
    AgentNamespace: namespace,
    Description: spec.description.name,
    ToolNames: httpFirst.flatMap(({ entry }) => entry.toolNames.map((tool) => tool.name)),
    SkillNames: spec.skills.items.map((skill) => skill.name),
  };
}

/** Templating runs only when there is a data source. */
export function resolvePrompt(
  cluster: EnvironmentModel,
  agent: ClusterObject,
  spec: AgentSpec,
  connections: readonly ToolSource[],
): Prompt | undefined {
  const { prompt } = spec;
  return (
    prompt &&
    renderPrompt(
      cluster,
      agent,
      prompt,
      prompt.fragments.length > 0 ? contextOf(agent, spec, connections) : undefined,
    )
  );
}

/** With no `context`, it is not templated. */
export function renderPrompt(
  cluster: EnvironmentModel,
  agent: ClusterObject,
  prompt: PromptSpec,
  context: Context | undefined,
): Prompt {
  const raw = rawPrompt(cluster, agent, prompt);
  if (!context) return raw;
  const { known, clash } = fragmentsOf(cluster, prompt);
  const unseen = prompt.fragments
    .filter(({ subject }) => !dataNamed(cluster, subject))
    .map(({ alias }) => `${alias}/`);
  const included = new Set<PromptPart>();
  const include = (name: string): string => {
    const part = known.get(name);
    if (part) included.add(part);
    if (!part && !unseen.some((prefix) => name.startsWith(prefix)))
      throw new TemplateError("no-fragment", name, [...known.keys()]);
    return part?.text ?? `[${name}]`;
  };
  const { text, error } = raw.exact ? expand(raw.text, context, include) : {};
  const failure: TemplateFailure | undefined =
    clash === undefined ? error : { is: "fragment-twice", word: clash, known: [] };
  const assumed =
    prompt.fragments.some(({ subject }) => cluster.objects.get(subject)?.provenance === "assumed") &&
    error?.is === "no-fragment";
  const problems = (failure ? [failure] : []).map((each): Problem => ({
    rule: "prompt-template",
    subject: agent.subject,
    key: fingerprint([each.is, each.word]),
    cause: { type: "prompt-template", failure: raw.secret ? undefined : each },
    rejectsAgent: true,
    at: raw.parts[0].at,
    atMost: assumed ? "warning" : undefined,
  }));
  if (text !== undefined) return { ...raw, text, parts: [raw.parts[0], ...included], problems };
  // Any fragment may be in it, so an edit of any must show.
  const whole = [raw.text, ...[...known].map(([name, part]) => `[${name}]\n${part.text}`)].join("\n");
  return { ...raw, text: whole, exact: false, parts: [raw.parts[0], ...known.values()], problems };
}
