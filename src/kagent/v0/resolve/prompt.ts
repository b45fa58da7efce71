import { placeOf } from "../../../manifests/manifest.js";
import { fingerprint } from "../../../model/hash.js";
import { nearest } from "../../../model/nearest.js";
import type { Place, Problem } from "../../../model/problem.js";
import { code, codeList, type Prose } from "../../../model/prose.js";
import { partsOf } from "../../../model/subject.js";
import type { ClusterObject } from "../../cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { expand } from "../../template/expand.js";
import type { Context } from "../../template/functions.js";
import { TemplateError } from "../../template/tokens.js";
import type { AgentSpec, PromptSpec } from "../read/agent.js";
import type { Connection } from "./agent.js";
import { REFUSED } from "./check-references.js";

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

function rawPrompt(
  cluster: EnvironmentModel,
  agent: ClusterObject,
  { from, inline, keys }: PromptSpec,
): Prompt {
  const data = from && cluster.data(from.subject);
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
    const data = cluster.data(subject);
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
  connections: readonly Connection[],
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

function missingFragment(name: string, known: readonly string[]): Prose {
  const meant = nearest(name, known, 6);
  const hint = meant
    ? ` (did you mean ${code(meant)}?)`
    : known.length > 0
      ? ` (they have ${codeList(known)})`
      : "";
  return `it includes ${code(name)}, which none of its \`dataSources\` has${hint}`;
}

/** Templating runs only when there is a data source. */
export function resolvePrompt(
  cluster: EnvironmentModel,
  agent: ClusterObject,
  spec: AgentSpec,
  connections: readonly Connection[],
): Prompt | undefined {
  const { prompt } = spec;
  const raw = prompt && rawPrompt(cluster, agent, prompt);
  if (!prompt || !raw || prompt.fragments.length === 0) return raw;
  const { known, clash } = fragmentsOf(cluster, prompt);
  const unseen = prompt.fragments
    .filter(({ subject }) => !cluster.data(subject))
    .map(({ alias }) => `${alias}/`);
  const included = new Set<PromptPart>();
  const include = (name: string): string => {
    const part = known.get(name);
    if (part) included.add(part);
    if (!part && !unseen.some((prefix) => name.startsWith(prefix)))
      throw new TemplateError(missingFragment(name, [...known.keys()]));
    return part?.text ?? `[${name}]`;
  };
  const { text, error } = raw.exact ? expand(raw.text, contextOf(agent, spec, connections), include) : {};
  const cause = clash === undefined ? error : `two of its \`dataSources\` both give ${code(clash)}`;
  const assumed =
    prompt.fragments.some(({ subject }) => cluster.objects.get(subject)?.provenance === "assumed") &&
    error?.startsWith("it includes");
  const problems = (cause === undefined ? [] : [cause]).map((shown): Problem => ({
    rule: "prompt-template",
    subject: agent.subject,
    key: fingerprint(shown.replace(/ \(.*/, "")),
    message: `The prompt template of ${code(agent.name)} fails${raw.secret ? "" : `: ${shown}`}. ${REFUSED}`,
    fix: "Mend the directive, or the data source that it needs.",
    at: raw.parts[0].at,
    atMost: assumed ? "warning" : undefined,
  }));
  if (text !== undefined) return { ...raw, text, parts: [raw.parts[0], ...included], problems };
  // Any fragment may be in it, so an edit of any must show.
  const whole = [raw.text, ...[...known].map(([name, part]) => `[${name}]\n${part.text}`)].join("\n");
  return { ...raw, text: whole, exact: false, parts: [raw.parts[0], ...known.values()], problems };
}
