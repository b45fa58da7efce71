import type { Cluster, ClusterObject } from "../../../cluster/cluster.js";
import { query } from "../../../model/query-cache.js";
import type { Subject } from "../../../model/subject.js";
import { dataSource, type DataSource } from "../../v0/read/common.js";
import { byName, Cursor, newTrail, type Named, type Trail } from "../../v0/read/cursor.js";
import { isV1 } from "../kinds.js";
import { readHarness, readSandbox, type HarnessSpec, type Sandbox } from "./harness.js";
import { readPolicy, type PolicySpec } from "./policy.js";
import { readLocalTarget, readTemplate, type Target, type TemplateSpec } from "./template.js";

export interface V1AgentSpec {
  readonly is: "agent";
  readonly template?: Target | TemplateSpec;
  /** Some alphas took a Harness's spec inline. */
  readonly harness?: Target | HarnessSpec;
  readonly policies: readonly Target[];
}

export interface SandboxTemplateSpec extends Sandbox {
  readonly is: "sandbox-template";
  readonly policies: readonly Target[];
}

export interface ModelProviderSpec {
  readonly is: "model-provider";
  readonly endpoint: Named;
  readonly secret?: DataSource;
}

/** The kinds that 0.x lacks, or wrote otherwise. Servers and models share their readers with it. */
export type V1Spec =
  V1AgentSpec | TemplateSpec | HarnessSpec | PolicySpec | SandboxTemplateSpec | ModelProviderSpec;

function readPolicies(spec: Cursor, namespace: string): Target[] {
  return spec
    .at("egressPolicyRefs")
    .items(byName)
    .flatMap((each) => readLocalTarget("EgressPolicy", namespace, each) ?? []);
}

function readV1Agent(spec: Cursor, namespace: string): V1AgentSpec {
  const template = spec.at("template");
  const reference = [template.at("ref"), spec.at("templateRef")].find(({ present }) => present);
  // Some alphas took the template's fields directly under `template`.
  const inline = template.at("inline").present ? template.at("inline") : reference ? undefined : template;
  const harness = spec.at("harness");
  return {
    is: "agent",
    template: inline
      ? readTemplate(inline, namespace)
      : reference && readLocalTarget("AgentTemplate", namespace, reference),
    harness:
      readLocalTarget("Harness", namespace, spec.at("harnessRef")) ??
      (harness.present ? readHarness(harness, namespace) : undefined),
    policies: readPolicies(spec, namespace),
  };
}

function readModelProvider(spec: Cursor, namespace: string): ModelProviderSpec {
  const [endpoint, secret] = [spec.at("endpoint"), spec.at("discoveryAuth", "secretRef")];
  return {
    is: "model-provider",
    endpoint: endpoint.named() ?? { name: "https://api.openai.com/v1", keys: spec.keys },
    secret: dataSource("Secret", namespace, secret.at("name"), secret.at("key")),
  };
}

const V1_READERS = new Map<string, (spec: Cursor, namespace: string) => V1Spec>([
  ["Agent", readV1Agent],
  ["AgentTemplate", readTemplate],
  ["Harness", readHarness],
  ["EgressPolicy", readPolicy],
  [
    "SandboxTemplate",
    (spec, namespace) => ({
      is: "sandbox-template",
      ...readSandbox(spec),
      policies: readPolicies(spec, namespace),
    }),
  ],
  ["ModelProviderConfig", readModelProvider],
]);

/** An object with its spec, and the record of what was read to make that. */
export interface Read<Spec> {
  readonly object: ClusterObject;
  readonly spec: Spec;
  readonly trail: Trail;
}

export const readV1 = query((cluster: Cluster, subject): Read<V1Spec> | undefined => {
  const object = cluster.objects.get(subject);
  const reader = object && isV1(object) ? V1_READERS.get(object.kind) : undefined;
  const trail = newTrail();
  return (
    object &&
    reader && { object, spec: reader(new Cursor(object.body, trail).at("spec"), object.namespace), trail }
  );
});

export function readAs<Is extends V1Spec["is"]>(
  cluster: Cluster,
  subject: Subject,
  is: Is,
): Read<V1Spec & { readonly is: Is }> | undefined {
  const read = readV1(cluster, subject);
  return read?.spec.is === is ? (read as Read<V1Spec & { readonly is: Is }>) : undefined;
}
