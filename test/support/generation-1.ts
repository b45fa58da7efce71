import { object, secret } from "./manifests.js";

// Builders for kagent 1.0, as `manifests.ts` has for 0.x.

export const v1 = (kind, id, spec) => object("api.kagent.dev/v1alpha3", kind, id, { spec });
/** A 0.x server or model under the new `apiVersion`. */
export const moved = (manifest) => ({ ...manifest, apiVersion: "api.kagent.dev/v1alpha3" });
export const pinned = (image, digit = "a") => `${image}@sha256:${digit.repeat(64)}`;

const prompted = (fields) => ({ modelConfig: { name: "llm" }, systemPrompt: "Be brief.", ...fields });
const substrate = (location = "s3://snapshots/team/", name = "pool") => ({
  workerPoolRef: { name },
  snapshotPolicy: { location },
});

export const template = (id, fields = {}) => v1("AgentTemplate", id, prompted(fields));
/** `fields` are those of an inline template, or the name of an AgentTemplate. */
export const agent1 = (id, fields = {}, { harness = "main", policies = undefined } = {}) =>
  v1("Agent", id, {
    template: typeof fields === "string" ? { ref: { name: fields } } : { inline: prompted(fields) },
    harnessRef: { name: harness },
    egressPolicyRefs: policies?.map((name) => ({ name })),
  });
export const harness = (id, { runtime = "kagent", location = undefined, pool = undefined, ...spec } = {}) =>
  v1("Harness", id, { [runtime]: {}, substrate: substrate(location, pool), ...spec });
export const byoHarness = (id, workload = {}, spec = {}) =>
  harness(id, {
    runtime: "byo",
    workload: { image: pinned("registry.example.com/bot"), command: ["/bot"], ...workload },
    ...spec,
  });
export const sandboxTemplate = (id, ...policies) =>
  v1("SandboxTemplate", id, {
    workload: { image: pinned("registry.example.com/scratch") },
    substrate: substrate(),
    egressPolicyRefs: policies.map((name) => ({ name })),
  });
export const egressPolicy = (id, ...destinations) =>
  v1("EgressPolicy", id, {
    destinations: destinations.map((each) => (typeof each === "string" ? { origin: each } : each)),
  });
export const withKey = (origin, name) => ({
  origin,
  authentication: { header: "Authorization", secretKeyRef: { name, key: "key" } },
});
export const server = (id, spec = {}) =>
  v1("RemoteMCPServer", id, { description: "A server", url: `http://${id}.team.svc/mcp`, ...spec });
export const model1 = (id, spec = {}) =>
  v1("ModelConfig", id, {
    model: "large",
    apiKeySecret: "llm-key",
    apiKeySecretKey: "key",
    openAI: { baseUrl: "http://llm.team.svc/v1" },
    ...spec,
  });

export const bind = (name, tools?, requireApproval?, namespace?) => ({
  mcp: { server: { kind: "RemoteMCPServer", name, namespace }, tools, requireApproval },
});
export const child = (name, description = "Helps") => ({
  subAgent: { name, description, templateRef: { name } },
});

const pool = (name) => object("ate.dev/v1", "WorkerPool", name, { spec: { replicas: 1 } });
const PLATFORM = [
  model1("llm"),
  secret("llm-key"),
  server("crm"),
  harness("main"),
  pool("pool"),
  pool("spare"),
];

/** The objects, beside a platform of whatever they do not define themselves. */
export function onPlatform(objects) {
  const id = ({ apiVersion, kind, metadata }) => [apiVersion, kind, metadata.name].join();
  const rest = PLATFORM.filter((each) => !objects.some((own) => id(own) === id(each)));
  return { "agents.yaml": objects, "platform.yaml": rest };
}

/** A Flux release of the kagent chart. */
export const release = (version, runtimeDefaults = {}) => [
  object("source.toolkit.fluxcd.io/v1", "OCIRepository", "kagent/kagent", {
    spec: { url: "oci://ghcr.io/kagent-dev/kagent/helm/kagent", ref: { tag: version } },
  }),
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kagent/kagent", {
    spec: { chartRef: { kind: "OCIRepository", name: "kagent" }, values: { config: { runtimeDefaults } } },
  }),
];
