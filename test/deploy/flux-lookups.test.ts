import { describe, expect, test } from "vitest";
import { review } from "../../src/review/review.js";
import { agent, configMap, NOW, object, PLATFORM, tools, tree, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";

const flux = (name, path, spec = {}) =>
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", `flux-system/${name}`, {
    spec: { path, sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
  });
const from = (name) => ({ postBuild: { substituteFrom: [{ kind: "ConfigMap", name, optional: true }] } });
const release = (id, chart, spec = {}) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", id, {
    spec: { chart: { spec: { chart, sourceRef: { kind: "GitRepository", name: "flux-system" } } }, ...spec },
  });
const chart = (name, template, values) => ({
  [`${name}/Chart.yaml`]: { apiVersion: "v2", name, version: "1.0.0" },
  [`${name}/values.yaml`]: values,
  [`${name}/templates/all.yaml`]: template,
});
const generator = (name, literal, rest = {}) => ({
  namespace: "flux-system",
  configMapGenerator: [{ name, literals: [literal] }],
  generatorOptions: { disableNameSuffixHash: true },
  ...rest,
});
const patch = (kind, path, value) => ({
  target: { kind },
  patch: JSON.stringify([{ op: "add", path, value }]),
});
const helper = (tool) => agent("helper", { tools: [tools("crm", [tool])] });

const APPS = { "apps/all.yaml": [helper("${tool:=get_a}"), ...PLATFORM] };
const cluster = (name) => ({
  [`clusters/${name}/apps.yaml`]: flux("apps", "./apps", from("vars")),
  [`clusters/${name}/vars.yaml`]: flux("vars", `./vars/${name}`),
});
const PROD = { ...APPS, ...cluster("prod") };
const generated = (tool, name = "prod") => ({
  [`vars/${name}/kustomization.yaml`]: generator("vars", `tool=${tool}`),
});

/** The widenings of going from `get_a` to `shell`, which the short cuts must agree on. */
function widenings(layout) {
  const input = { base: tree(layout("get_a")), head: tree(layout("shell")), now: NOW };
  const { changes } = review(input);
  expect(review({ ...input, existing: false }).changes).toEqual(changes);
  return changes
    .filter(({ direction }) => direction !== "narrower")
    .map(({ item, environments }) => `${item} in ${environments}`);
}

describe.skipIf(needs("kustomize") || needs("helm"))("what Flux reads from another unit", () => {
  test.for([
    ["generated", (tool) => ({ ...PROD, ...generated(tool) })],
    [
      "generated under a prefix",
      (tool) => ({
        ...PROD,
        "vars/prod/kustomization.yaml": generator("ars", `tool=${tool}`, { namePrefix: "v" }),
      }),
    ],
    [
      "patched",
      (tool) => ({
        ...PROD,
        "vars/base/kustomization.yaml": { resources: ["vars.yaml"] },
        "vars/base/vars.yaml": configMap("flux-system/vars", { tool: "get_b" }),
        "vars/prod/kustomization.yaml": {
          resources: ["../base"],
          patches: [patch("ConfigMap", "/data/tool", tool)],
        },
      }),
    ],
    [
      "rendered",
      (tool) => ({
        ...PROD,
        "vars/prod/release.yaml": release("flux-system/vars", "./settings"),
        ...chart(
          "settings",
          yaml(configMap("flux-system/vars", { tool: "TOOL" })).replace("TOOL", "{{ .Values.tool }}"),
          { tool },
        ),
      }),
    ],
    [
      "filled in from another generated one",
      (tool) => ({
        ...PROD,
        "clusters/prod/vars.yaml": [flux("vars", "./vars/prod", from("global")), flux("global", "./global")],
        "vars/prod/vars.yaml": configMap("flux-system/vars", { tool: "${any}" }),
        "global/kustomization.yaml": generator("global", `any=${tool}`),
      }),
    ],
    [
      "named only by a parent's patch",
      (tool) => ({
        ...PROD,
        ...generated(tool),
        "clusters/prod/apps.yaml": flux("all", "./flux", {
          patches: [patch("Kustomization", "/spec/postBuild", from("vars").postBuild)],
        }),
        "flux/apps.yaml": flux("apps", "./apps"),
      }),
    ],
    [
      "values that make a chart print an agent",
      (tool) => ({
        ...cluster("prod"),
        "apps/all.yaml": [
          release("flux-system/agents", "./raw", { valuesFrom: [{ kind: "ConfigMap", name: "vars" }] }),
          ...PLATFORM,
        ],
        ...chart("raw", "{{ tpl (toYaml .Values.object) . }}", { tool }),
        "vars/prod/kustomization.yaml": generator(
          "vars",
          `values.yaml=${JSON.stringify({ object: helper("{{ .Values.tool }}") })}`,
        ),
      }),
    ],
  ])("is followed when it is %s", ([, layout]) => {
    expect(widenings(layout)).toEqual(["shell in prod"]);
  });

  test.for(["dev", "prod"])("counts only in its own cluster, %s", (edited) => {
    const layout = (tool) => ({
      ...PROD,
      ...cluster("dev"),
      ...generated("get_a", "dev"),
      ...generated("get_a"),
      ...generated(tool, edited),
    });
    expect(widenings(layout)).toEqual([`shell in ${edited}`]);
  });

  test("does not hide a default from a cluster that lacks it", () => {
    const layout = (tool) => ({
      ...cluster("dev"),
      "clusters/prod/apps.yaml": flux("apps", "./apps", from("vars")),
      "vars/dev/vars.yaml": configMap("flux-system/vars", { tool: "get_b" }),
      "apps/all.yaml": [helper(`\${tool:=${tool}}`), ...PLATFORM],
    });
    expect(widenings(layout)).toEqual(["shell in prod"]);
  });

  test("needs approval when it comes through too long a chain", () => {
    const names = ["vars", ...Array.from({ length: 12 }, (_, index) => `vars-${index}`)];
    const layout = (tool) => ({
      ...APPS,
      "clusters/prod/all.yaml": [
        flux("apps", "./apps", from("vars")),
        ...names.map((name, index) => flux(name, `./${name}`, from(names[index + 1] ?? "none"))),
      ],
      ...Object.fromEntries(
        names.map((name) => [
          `${name}/vars.yaml`,
          configMap(`flux-system/${name}`, { tool: name === names.at(-1) ? tool : "${tool}" }),
        ]),
      ),
    });
    expect(widenings(layout)).toEqual(["clusters/prod/all.yaml in prod"]);
  });

  test("is not taken from an example", () => {
    const layout = (tool) => ({
      ...PROD,
      "examples/vars/kustomization.yaml": generator("vars", `tool=${tool}`),
    });
    expect(widenings(layout)).toEqual([]);
  });

  test("needs approval when a patch points the agents' source elsewhere", () => {
    const layout = (branch) => ({
      ...PROD,
      "vars/prod/source.yaml": object(
        "source.toolkit.fluxcd.io/v1",
        "GitRepository",
        "flux-system/flux-system",
        { spec: {} },
      ),
      "vars/prod/kustomization.yaml": {
        resources: ["source.yaml"],
        patches: [patch("GitRepository", "/spec/ref", { branch })],
      },
    });
    expect(widenings(layout)).toEqual(["clusters/prod/apps.yaml in prod"]);
  });
});
