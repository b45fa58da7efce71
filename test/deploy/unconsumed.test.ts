import { describe, expect, test } from "vitest";
import { renderMarkdown } from "../../src/index.js";
import { review } from "../../src/review/review.js";
import {
  agent,
  fromSecret,
  model,
  NOW,
  object,
  PLATFORM,
  remote,
  tools,
  tree,
  yaml,
} from "../support/manifests.js";
import { needs } from "../support/programs.js";

/** Each `@@` is `one` on the base and `two` on the head. */
function edit(files, [one, two] = ["one", "two"]) {
  const side = (word) =>
    tree(
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [
          path,
          (typeof text === "string" ? text : yaml(text)).replaceAll("@@", word),
        ]),
      ),
    );
  return review({ base: side(one), head: side(two), now: NOW, existing: false });
}
const unseen = ({ changes }) => changes.filter(({ kind }) => kind === "not-analysed").map(({ item }) => item);
const risks = ({ changes }) => changes.map(({ risk }) => risk);

const RELEASE = `resource "helm_release" "agents" {
  chart  = "kagent"
  values = [templatefile("\${path.module}/values/agents.tftpl", { mode = local.mode })]
}
locals {
  mode  = var.mode
}
`;
const TERRAFORM = { "tf/main.tf": RELEASE, "tf/values/agents.tftpl": "a: b" };
const helmfile = (ours, other) =>
  `releases:\n  - name: kagent\n    chart: oci://ghcr.io/kagent-dev/kagent/helm/kagent\n    version: ${ours}\n    values: [values/kagent.yaml]\n  - name: dns\n    chart: x/dns\n    version: ${other}\n    values: [values/dns.yaml]\n`;
const LIBRARY = `function(tool) { apiVersion: 'api.kagent.dev/v1alpha3', kind: 'Agent', tool: tool }`;

describe("a changed file that nothing consumed", () => {
  test.each([
    ["tf/values/agents.tftpl", "a: @@", TERRAFORM],
    ["tf/envs/prod.tfvars", 'mode = "@@"', TERRAFORM],
    ["tf/variables.tf", 'variable "mode" {\n default = "@@"\n}', TERRAFORM],
    ["live/main.tf", 'module "a" {\n source = "../tf"\n mode = "@@"\n}', TERRAFORM],
    [
      "remote/main.tf",
      'module "a" {\n source = "git::https://example.com/modules.git//kagent?ref=@@"\n}',
      {},
    ],
    ["helmfile.yaml", helmfile("@@", 1), {}],
    ["values/kagent.yaml", "a: @@", { "helmfile.yaml": helmfile(1, 1) }],
    ["env/main.jsonnet", "(import 'agent.libsonnet')('@@')", { "lib/agent.libsonnet": LIBRARY }],
    ["tools.json", '["@@"]', { "main.jsonnet": `(${LIBRARY})(import 'tools.json')` }],
    ["cue/values.cue", 'tool: "@@"', { "cue/agent.cue": 'apiVersion: "kagent.dev/v1alpha2"' }],
    [
      "infra/Pulumi.prod.yaml",
      "config: {a: @@}",
      { "infra/index.ts": 'new Release("a", { chart: "kagent" })' },
    ],
    ["charts/kagent-0.9.0.tgz", "@@", {}],
    ["play.yaml", [{ tasks: [{ k8s: { definition: agent("a", { systemMessage: "@@" }) } }] }], {}],
  ])("%s is not analysed", (path, text, rest) => {
    expect(unseen(edit({ ...rest, [path]: text }))).toEqual([path]);
  });

  test.each([
    ["tf/network.tf", 'resource "aws_vpc" "kagent" {\n cidr = "@@"\n}', TERRAFORM],
    ["tf/main.tf", `${RELEASE}# @@\nresource "aws_vpc" "a" {\n cidr = "@@"\n}`, TERRAFORM],
    ["tf/prod.tfvars", 'mode = "a"\nregion = "@@"', TERRAFORM],
    ["helmfile.yaml", helmfile(1, "@@"), {}],
    ["values/dns.yaml", "a: @@", { "helmfile.yaml": helmfile(1, 1) }],
    ["examples/main.jsonnet", `${LIBRARY} // @@`, {}],
    ["README.md", "apiVersion: kagent.dev/v1alpha2 @@", TERRAFORM],
    ["ci/install.sh", "helm install oci://ghcr.io/kagent-dev/kagent/helm/kagent @@", {}],
    ["src/client.ts", 'const apiVersion = "kagent.dev/v1alpha2"; // @@', {}],
  ])("%s stays silent", (path, text, rest) => {
    expect(edit({ ...rest, [path]: text }).changes).toEqual([]);
  });

  test("deleting one is not analysed, and the report says why", () => {
    const result = review({ base: tree({ "tf/main.tf": RELEASE }), head: tree({}), now: NOW });
    expect(unseen(result)).toEqual(["tf/main.tf"]);
    expect(renderMarkdown(result, { maxBytes: Infinity })).toContain("We do not run Terraform");
  });
});

describe("objects inside another", () => {
  const inner = agent("bot", { tools: [tools("crm", ["get_user", "@@"])] });
  const release = (values) =>
    object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "raw", {
      spec: { chart: { spec: { chart: "raw", sourceRef: { kind: "HelmRepository", name: "x" } } }, values },
    });
  const set = (spec) => object("fluxcd.controlplane.io/v1", "ResourceSet", "set", { spec });
  const templated = agent("bot", { tools: [tools("crm", ["get_user", "<< inputs.tool >>"])] });
  const added = (carrier) =>
    edit({ "platform.yaml": PLATFORM, "carrier.yaml": carrier }, ["list_users", "shell"]);

  test.each([
    ["a list of values", release({ anyKey: [inner] })],
    ["text in values", release({ templates: [yaml(inner)] })],
    [
      "Argo CD's values",
      object("argoproj.io/v1alpha1", "Application", "raw", {
        spec: {
          source: {
            repoURL: "https://charts.example.com",
            chart: "raw",
            helm: { values: yaml({ resources: [inner] }) },
          },
        },
      }),
    ],
    [
      "a Crossplane Object",
      object("kubernetes.crossplane.io/v1alpha2", "Object", "/bot", {
        spec: { forProvider: { manifest: inner } },
      }),
    ],
    ["a ResourceSet's resources", set({ inputs: [{ tool: "@@" }], resources: [templated] })],
    ["a ResourceSet's template", set({ inputs: [{ tool: "@@" }], resourcesTemplate: yaml(templated) })],
  ])("are rated in %s", (_name, carrier) => {
    const result = added(carrier);
    expect(unseen(result)).toEqual([]);
    expect(result.changes.filter(({ direction }) => direction === "wider").map(({ item }) => item)).toEqual([
      "shell",
    ]);
  });

  test.each([
    release({ tool: "@@", templates: [`{{ if .Values.tool }}\n${yaml(agent("bot"))}{{ end }}`] }),
    set({
      inputs: [{ tool: "@@" }],
      resources: [agent("bot", { systemMessage: "<< inputs.tool | upper >>" })],
    }),
  ])("are not analysed when templated past reading (%#)", (carrier) => {
    expect(unseen(added(carrier))).toEqual(["carrier.yaml"]);
  });
});

describe("where a Secret comes from", () => {
  const users = [
    agent("bot", { tools: [tools("crm", ["get_user"])] }),
    model("llm"),
    remote("crm", {
      url: "https://crm.example.com/mcp",
      headersFrom: [fromSecret("Authorization", "token")],
    }),
  ];
  const source = (key, rest = {}) => ({
    secretStoreRef: { name: "vault" },
    data: [{ secretKey: "key", remoteRef: { key } }],
    ...rest,
  });
  const external = (spec) => object("external-secrets.io/v1", "ExternalSecret", "token", { spec });
  const sealed = (key, label) =>
    object("bitnami.com/v1alpha1", "SealedSecret", "token", {
      spec: { encryptedData: { key }, template: { metadata: { labels: { label } } } },
    });
  const sops = (key, mac) =>
    object("v1", "Secret", "token", { stringData: { key: `ENC[${key}]` }, sops: { mac } });
  const changed = (maker) => risks(edit({ "agents.yaml": users, "secret.yaml": maker }));

  test.each([
    external(source("@@")),
    sealed("@@", "a"),
    sops("@@", "a"),
    object("external-secrets.io/v1", "ClusterExternalSecret", "/token", {
      spec: { namespaceSelectors: [{}], externalSecretSpec: source("@@") },
    }),
    object("isindir.github.com/v1alpha3", "SopsSecret", "all", {
      spec: { secretTemplates: [{ name: "token", stringData: { key: "ENC[@@]" } }] },
      sops: {},
    }),
  ])("another credential in a $kind that goes outside is high", (maker) => {
    expect(changed(maker)).toEqual(["high"]);
  });

  test.each([
    external(
      source("a", { refreshInterval: "@@", target: { template: { metadata: { labels: { a: "@@" } } } } }),
    ),
    sealed("a", "@@"),
    sops("a", "@@"),
  ])("a harmless edit of a $kind shows nothing", (maker) => {
    expect(changed(maker)).toEqual([]);
  });

  test("another store behind the same name shows", () => {
    const store = object("external-secrets.io/v1", "SecretStore", "vault", {
      spec: { provider: { vault: { path: "@@" } } },
    });
    expect(changed([external(source("a")), store])).toEqual(["high"]);
  });

  test("a store's refresh interval shows nothing", () => {
    const store = object("external-secrets.io/v1", "SecretStore", "vault", {
      spec: { refreshInterval: "@@", provider: { vault: {} } },
    });
    expect(changed([external(source("a")), store])).toEqual([]);
  });

  test.for([
    [
      "secretGenerator",
      "secretGenerator: [{name: token, envs: [token.env], options: {disableNameSuffixHash: true}}]",
      { "token.env": "key=@@" },
    ],
    [
      "ksops",
      "generators: [ksops.yaml]",
      {
        "ksops.yaml":
          "{apiVersion: viaduct.ai/v1, kind: ksops, metadata: {name: a}, files: [token.enc.yaml]}",
        "token.enc.yaml": sops("@@", "a"),
      },
    ],
  ])("another credential through %s is high", ([, line, files], { skip }) => {
    skip(needs("kustomize"));
    const result = edit({
      ...files,
      "agents.yaml": users,
      "kustomization.yaml": `namespace: team\nresources: [agents.yaml]\n${line}`,
    });
    expect(result.risk).toBe("high");
  });
});
