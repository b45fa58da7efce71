import type { KeyPath } from "../../../model/location.js";
import { nameOf, type Subject } from "../../../model/subject.js";
import type { PromptSpec } from "../../v0/read/agent.js";
import { dataSource, type DataSource } from "../../v0/read/common.js";
import { byName, type Cursor, type Named } from "../../v0/read/cursor.js";
import { v1Subject } from "../kinds.js";

/** A reference to another of kagent's objects. `keys` are those of its name. */
export interface Target {
  readonly target: Subject;
  readonly keys: KeyPath;
}

export interface Binding extends Target {
  /** Empty for all of the server's. */
  readonly tools: readonly Named[];
  readonly toolsKeys: KeyPath;
  readonly gate?: KeyPath;
}

export interface SubAgentBinding extends Target {
  readonly name: Named;
  readonly description: string;
}

/** A skill or a plugin. */
export interface Bundle extends Named {
  readonly source: string;
  readonly pinned: boolean;
  /** The skills that are picked from a plugin. */
  readonly skills: readonly string[];
}

/** An AgentTemplate's spec, or an Agent's inline one. */
export interface TemplateSpec {
  readonly is: "template";
  readonly keys: KeyPath;
  readonly description: string;
  readonly model?: Target;
  readonly prompt: PromptSpec;
  readonly isTemplated: boolean;
  readonly outputSchema?: KeyPath;
  readonly outputSchemaFrom?: DataSource;
  readonly bindings: readonly Binding[];
  readonly subAgents: readonly SubAgentBinding[];
  readonly skills: readonly Bundle[];
  readonly plugins: readonly Bundle[];
}

export function readLocalTarget(kind: string, namespace: string, reference: Cursor): Target | undefined {
  const named = reference.at("name").named();
  return named && { target: v1Subject(kind, namespace, named.name), keys: named.keys };
}

/** A model's name alone, as 0.x wrote it, is refused, and counts all the same. */
export function readSharedTarget(kind: string, namespace: string, reference: Cursor): Target | undefined {
  const bare = reference.value === reference.peek() ? reference.named() : undefined;
  if (bare) return { target: v1Subject(kind, namespace, bare.name), keys: bare.keys };
  return readLocalTarget(kind, reference.at("namespace").text() || namespace, reference);
}

function readBinding(mcp: Cursor, namespace: string): Binding[] {
  const server = mcp.at("server");
  server.at("kind").defaultsTo("RemoteMCPServer");
  const target = readSharedTarget("RemoteMCPServer", namespace, server);
  const [tools, approval] = [mcp.at("tools"), mcp.at("requireApproval")];
  const gate = approval.flag();
  return target
    ? [
        {
          ...target,
          tools: tools.names(),
          toolsKeys: tools.present ? tools.keys : target.keys,
          gate: approval.value === true ? gate : undefined,
        },
      ]
    : [];
}

function readSubAgent(entry: Cursor, namespace: string): SubAgentBinding[] {
  const target = readLocalTarget("AgentTemplate", namespace, entry.at("templateRef"));
  const name = { name: entry.at("name").text(), keys: entry.at("name").keys };
  return target ? [{ ...target, name, description: entry.at("description").text() }] : [];
}

function readBundle(bundle: Cursor): Bundle {
  const source = bundle.at("source");
  const [git, s3] = [source.at("git"), source.at("bucket", "s3")];
  const [oci, url, commit, path] = [source.at("oci"), git.at("url"), git.at("commit"), source.at("path")].map(
    (each) => each.text(),
  );
  const object = ["endpoint", "bucket", "key"]
    .map((key) => s3.at(key).text())
    .filter(Boolean)
    .join("/");
  const place = (oci?.split("@")[0] ?? "") + (url ?? "") + object + (path ? `//${path}` : "");
  const version = (oci?.split("@")[1] ?? "") + (commit ?? "") + s3.at("versionId").text();
  return {
    name: bundle.at("name").text() || place,
    keys: source.present ? source.keys : bundle.keys,
    source: version ? `${place}@${version}` : place,
    pinned: version !== "",
    skills: bundle
      .at("skills")
      .names()
      .map(({ name }) => name),
  };
}

function keyReference(namespace: string, reference: Cursor): DataSource | undefined {
  return dataSource("ConfigMap", namespace, reference.at("name"), reference.at("key"));
}

export function readTemplate(spec: Cursor, namespace: string): TemplateSpec {
  const [written, from, templating] = [
    spec.at("systemPrompt"),
    spec.at("systemPromptFrom"),
    spec.at("promptTemplate"),
  ];
  const fragments = templating
    .at("dataSources")
    .items(byName)
    .flatMap((source) => {
      const data = dataSource("ConfigMap", namespace, source.at("name"));
      return data ? [{ ...data, alias: source.at("alias").text() || nameOf(data.subject) }] : [];
    });
  const tools = spec
    .at("tools")
    .items((tool) => tool.at("mcp", "server", "name").peek() || tool.at("subAgent", "name").peek());
  spec.at("outputSchemaStrict").defaultsTo(false);
  return {
    is: "template",
    keys: spec.keys,
    description: spec.at("description").peek(),
    model: readSharedTarget("ModelConfig", namespace, spec.at("modelConfig")),
    prompt: {
      keys: from.present ? from.keys : written.keys,
      inline: written.text(),
      from: keyReference(namespace, from),
      fragments,
    },
    isTemplated: templating.present,
    outputSchema: [spec.at("outputSchema"), spec.at("outputSchemaFrom")].find(({ present }) => present)?.keys,
    outputSchemaFrom: keyReference(namespace, spec.at("outputSchemaFrom").unrecorded()),
    bindings: tools.flatMap((tool) => readBinding(tool.at("mcp"), namespace)),
    subAgents: tools.flatMap((tool) => readSubAgent(tool.at("subAgent"), namespace)),
    skills: spec.at("skills").items(byName).map(readBundle),
    plugins: spec.at("plugins").items().map(readBundle),
  };
}
