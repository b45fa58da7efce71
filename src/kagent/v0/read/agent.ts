import type { ModelRole } from "../../../model/capability.js";
import { flatMap } from "../../../model/collections.js";
import type { AgentType } from "../../../model/inventory.js";
import type { KeyPath } from "../../../model/location.js";
import { subjectOf, type Subject } from "../../../model/subject.js";
import {
  dataSource,
  readAllowedNamespaces,
  readValueFrom,
  type AllowedNamespaces,
  type DataSource,
} from "./common.js";
import { byName, type Cursor, type Named } from "./cursor.js";
import { readAgentPod, type Pod } from "./pod.js";
import { readSkills, type Skills } from "./skills.js";
import { readTools, type DelegateEntry, type ServerEntry } from "./tools.js";

export const DEFAULT_MODEL = "default-model-config";

export type Runtime = "go" | "python";

export interface ModelUse {
  readonly role: ModelRole;
  readonly target: Subject;
  readonly omitted: boolean;
  readonly keys: KeyPath;
}

export interface PromptSpec {
  readonly keys: KeyPath;
  readonly inline: string;
  readonly from?: DataSource;
  readonly fragments: readonly (DataSource & { readonly alias: string })[];
}

export interface AgentSpec {
  readonly is: "agent";
  readonly type: AgentType;
  /** Of the block that `type` selects, and whether it is there. */
  readonly keys: KeyPath;
  readonly hasBlock: boolean;
  readonly typeKeys: KeyPath;
  readonly description: Named;
  readonly runtime?: Runtime;
  readonly runtimeKeys: KeyPath;
  readonly models: readonly ModelUse[];
  readonly prompt?: PromptSpec;
  readonly servers: readonly ServerEntry[];
  readonly delegates: readonly DelegateEntry[];
  readonly skills: Skills;
  readonly memory?: KeyPath;
  readonly compaction?: KeyPath;
  readonly shareTools?: KeyPath;
  readonly executeCodeBlocks?: KeyPath;
  readonly sandboxDomains: readonly Named[];
  readonly allowedNamespaces: AllowedNamespaces;
  readonly pod: Pod;
}

export function readAgent(spec: Cursor, namespace: string): AgentSpec {
  const byo = spec.at("type").peek() === "BYO" || (spec.at("byo").present && !spec.at("declarative").present);
  const type = byo ? "BYO" : "Declarative";
  const block = spec.at(byo ? "byo" : "declarative");
  spec.at("type").defaultsTo(type);
  return {
    is: "agent",
    type,
    keys: block.keys,
    hasBlock: block.present,
    typeKeys: spec.at("type").keys,
    description: { name: spec.at("description").peek(), keys: spec.at("description").keys },
    runtimeKeys: block.at("runtime").keys,
    skills: readSkills(spec.at("skills"), namespace),
    sandboxDomains: spec.at("sandbox", "network", "allowedDomains").names(),
    allowedNamespaces: readAllowedNamespaces(spec.at("allowedNamespaces")),
    pod: readAgentPod(block.at("deployment"), namespace, byo),
    ...(byo ? { models: [], servers: [], delegates: [] } : readDeclarative(block, namespace)),
  };
}

function readDeclarative(
  block: Cursor,
  namespace: string,
): Pick<AgentSpec, "models" | "servers" | "delegates"> & Partial<AgentSpec> {
  const runtime = block.at("runtime").peek();
  const [memory, compaction] = [block.at("memory"), block.at("context", "compaction")];
  block.at("runtime").defaultsTo("go", "python");
  return {
    runtime: runtime === "go" || runtime === "python" ? runtime : undefined,
    models: [
      modelUse("main", block.at("modelConfig"), namespace),
      modelUse("memory", memory.at("modelConfig"), namespace),
      modelUse("summarizer", compaction.at("summarizer", "modelConfig"), namespace),
    ].filter(({ role, omitted }) => role === "main" || !omitted),
    prompt: readPrompt(block, namespace),
    memory: memory.present ? memory.keys : undefined,
    compaction: compaction.present ? compaction.keys : undefined,
    shareTools: block.at("shareTools").flag(),
    executeCodeBlocks: block.at("executeCodeBlocks").flag(),
    ...readTools(block.at("tools"), namespace),
  };
}

function modelUse(role: ModelUse["role"], reference: Cursor, namespace: string): ModelUse {
  const name = reference.text();
  const target = subjectOf({ kind: "ModelConfig", namespace, name: name || DEFAULT_MODEL });
  return { role, target, omitted: !name, keys: reference.keys };
}

function readPrompt(block: Cursor, namespace: string): PromptSpec {
  const from = readValueFrom(block.at("systemMessageFrom"), namespace);
  const fragments = flatMap(block.at("promptTemplate", "dataSources").items(byName), (fragment) => {
    fragment.at("kind").defaultsTo("ConfigMap");
    // kagent fetches a ConfigMap, whatever `kind` says. The reference stays in the field diff, as it may alter no text.
    const source = dataSource("ConfigMap", namespace, fragment.at("name").unrecorded());
    return source ? [{ ...source, alias: fragment.at("alias").peek() || byName(fragment) }] : [];
  });
  const keys = block.at(from ? "systemMessageFrom" : "systemMessage").keys;
  return { keys, inline: from ? "" : block.at("systemMessage").text(), from, fragments };
}
