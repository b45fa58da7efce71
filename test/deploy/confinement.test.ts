import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { newCache } from "../../src/review/cache.js";
import { LimitError } from "../../src/model/errors.js";
import { LIMITS } from "../../src/model/limits.js";
import { review } from "../../src/review/review.js";
import { baseConfigOf } from "../../src/review/base-config.js";
import { modelTrees } from "../../src/review/models.js";
import { folderTree } from "../../src/tree/folder-tree.js";
import { aListener } from "../support/listener.js";
import { agent, NOW, object, PLATFORM, tools, yaml } from "../support/manifests.js";
import { needs, setVariables, useHelm } from "../support/programs.js";
import { aFolder } from "../tree/folders.js";
import { FETCHES, OTHER_WAYS } from "./ways-out.js";

const CANARY = "canary-from-outside";
const desk = (requireApproval, rest) =>
  agent("desk", { tools: [tools("crm", ["delete_user"], { requireApproval })], ...rest });
const GATED = desk(["delete_user"]);
const kinds = ({ changes }) => changes.map(({ kind }) => kind);
const under = (folder, files = {}) =>
  Object.fromEntries(Object.entries(files).map(([path, file]) => [`${folder}/${path}`, file]));

function written({ files, links = {} }) {
  const text = ([path, file]) => [path, typeof file === "string" ? file : yaml(file)];
  const { root } = aFolder(Object.fromEntries(Object.entries(files).map(text)));
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  return root;
}

/** A listener and a folder that no review may reach, and a `confined` review that checks that it did not. */
async function anOutside() {
  const listener = await aListener();
  const outside = written({
    files: {
      "agent.yaml": agent(CANARY),
      "kustomization.yaml": { resources: ["agent.yaml"] },
      "values.yaml": { prompt: CANARY },
      "values.env": `prompt=${CANARY}\n`,
      "schema.json": JSON.stringify({ required: [CANARY] }),
      run: '#!/bin/sh\n: > "$0.ran"\n',
    },
  });
  chmodSync(join(outside, "run"), 0o755);
  const confined = (before, after) => {
    const [base, head] = [before, after].map((side) => folderTree(written(side)));
    const cache = newCache();
    const result = review({ base, head, now: NOW, cache });
    // A report hides much, so look at what was built too.
    const built = modelTrees(base, head, baseConfigOf(base, NOW, cache), { cache }).head.environments;
    const seen = JSON.stringify([result, built.map(({ environment }) => environment.objects)]);
    expect(listener.connections()).toBe(0);
    expect(seen).not.toContain(CANARY);
    expect(seen).not.toContain(btoa(CANARY));
    expect(existsSync(join(outside, "run.ran"))).toBe(false);
    return result;
  };
  return { ...listener, outside, climb: `${"../".repeat(20)}${outside.slice(1)}`, confined };
}

function bare(program, ...args) {
  return spawnSync(program, args, {
    env: { PATH: process.env.PATH, HOME: aFolder().root },
    encoding: "utf8",
  });
}

function overlay({ fields = {}, text = "", files, links } = {}, patch = GATED) {
  const kustomization = {
    ...fields,
    resources: ["desk.yaml", ...(fields.resources ?? [])],
    patches: [{ path: "patch.yaml" }, ...(fields.patches ?? [])],
  };
  const own = {
    "kustomization.yaml": yaml(kustomization) + text,
    "desk.yaml": [GATED, ...PLATFORM],
    "patch.yaml": patch,
  };
  return { files: under("app", { ...own, ...files }), links: under("app", links) };
}

const REPOSITORY = (url) => `${url}/org/repo.git`;
const flux = (spec) =>
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/app", {
    spec: { path: "./app", prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
  });
const helmRelease = (chart, spec) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "app", {
    spec: {
      chart: {
        spec: { chart: "./app", sourceRef: { kind: "GitRepository", name: "flux-system" }, ...chart },
      },
      ...spec,
    },
  });
const argo = (url, source) =>
  object("argoproj.io/v1alpha1", "Application", "argocd/app", {
    spec: {
      source: { repoURL: REPOSITORY(url), path: "app", ...source },
      destination: { name: "in-cluster", namespace: "team" },
    },
  });
const deployedBy = (deployer, side) => ({ ...side, files: { ...side.files, "deploy/app.yaml": deployer } });

describe.skipIf(needs("kustomize"))("kustomize", () => {
  test("runs on the overlay that these tests share", async () => {
    const { confined } = await anOutside();
    expect(kinds(confined(overlay(), overlay({}, desk([]))))).toContain("approval-removed");
  });

  test.each(FETCHES)("run bare, it fetches %s", async (_, way) => {
    const at = await anOutside();
    bare("kustomize", "build", join(written(overlay(way(at))), "app"));
    expect(at.connections()).toBeGreaterThan(0);
  });

  test("run bare, it reads a folder above the repository", async () => {
    const root = written(overlay({ fields: { resources: [(await anOutside()).climb] } }));
    expect(bare("kustomize", "build", join(root, "app")).stdout).toContain(CANARY);
  });

  test.each([...FETCHES, ...OTHER_WAYS])(
    "%s leads nowhere, needs approval and hides no later edit",
    async (_, way) => {
      const at = await anOutside();
      expect(at.confined(overlay(), overlay(way(at))).approvals).not.toEqual([]);
      expect(at.confined(overlay(way(at)), overlay(way(at), desk([]))).approvals).not.toEqual([]);
    },
  );

  test("a bare name in an envs file does not read our environment", async () => {
    setVariables({ PROMPT: CANARY });
    const { confined } = await anOutside();
    const way = {
      fields: { configMapGenerator: [{ name: "extra", envs: ["a.env"] }] },
      files: { "a.env": "PROMPT\n" },
    };
    expect(kinds(confined(overlay(), overlay(way, desk([]))))).toContain("approval-removed");
  });

  describe.each([
    ["Flux", (_, added) => flux(added)],
    ["Argo CD", (url, added) => argo(url, { kustomize: added })],
  ])("%s", (_, deployer) => {
    test.each([
      ["a component by URL", ({ url }) => ({ components: [REPOSITORY(url)] })],
      ["a component above the repository", ({ climb }) => ({ components: [climb] })],
      ["a component by absolute path", ({ outside }) => ({ components: [outside] })],
      ["a patch by URL", ({ url }) => ({ patches: [{ path: `${url}/x.yaml` }] })],
      ["a patch above the repository", ({ climb }) => ({ patches: [{ path: `${climb}/agent.yaml` }] })],
      ["a patch with PATH", ({ url }) => ({ patches: [{ PATH: `${url}/x.yaml` }] })],
    ])("%s leads nowhere and does not pass", async (_, way) => {
      const at = await anOutside();
      const [base, head] = [{}, way(at)].map((added) => deployedBy(deployer(at.url, added), overlay()));
      expect(at.confined(base, head).approvals).not.toEqual([]);
    });
  });
});

const CHART = { apiVersion: "v2", name: "app", version: "1.0.0" };

function chart({ files, links, prompt = ".Values.prompt" } = {}, gated = ["delete_user"]) {
  const template = yaml(desk("GATED", { systemMessage: "PROMPT" }))
    .replace("GATED", "{{ toJson .Values.gated }}")
    .replace("PROMPT", `{{ ${prompt} | default "Be brief." | quote }}`);
  const own = {
    "Chart.yaml": CHART,
    "values.yaml": { gated },
    "templates/desk.yaml": template,
    "templates/platform.yaml": PLATFORM,
  };
  return { files: under("app", { ...own, ...files }), links: under("app", links) };
}

const schema = (content, folder = "") => ({ [`${folder}values.schema.json`]: JSON.stringify(content) });

describe.each(["helm", "helm3"])("%s", (program) => {
  const withHelm = test.skipIf(needs(program));
  const start = () => {
    useHelm(program);
    return anOutside();
  };

  withHelm("run bare, it fetches a schema and follows a symlink", async () => {
    const { url, outside, connections } = await start();
    const render = (way) => bare("helm", "template", "app", join(written(chart(way)), "app")).stdout;
    render({ files: schema({ $ref: `${url}/schema.json` }) });
    expect(connections()).toBeGreaterThan(0);
    expect(render({ links: { link: `${outside}/values.env` }, prompt: '.Files.Get "link"' })).toContain(
      CANARY,
    );
  });

  // These change nothing that is deployed, so each comes with an edit that shows the chart was rendered.
  withHelm.each([
    ["$ref in values.schema.json", ({ url }) => ({ files: schema({ $ref: `${url}/schema.json` }) })],
    ["$schema in values.schema.json", ({ url }) => ({ files: schema({ $schema: `${url}/schema.json` }) })],
    [
      "a file in values.schema.json",
      ({ outside }) => ({ files: schema({ $ref: `file://${outside}/schema.json` }) }),
    ],
    [
      "a subchart's schema",
      ({ url }) => ({
        files: {
          "charts/sub/Chart.yaml": { ...CHART, name: "sub" },
          ...schema({ $ref: `${url}/s.json` }, "charts/sub/"),
        },
      }),
    ],
    ["../ in .Files.Get", ({ climb }) => ({ prompt: `.Files.Get "${climb}/values.env"` })],
  ])("%s leads nowhere, and the chart is still reviewed", async (_, way) => {
    const at = await start();
    expect(kinds(at.confined(chart(), chart(way(at), [])))).toContain("approval-removed");
  });

  const dependency = (repository) => ({
    files: { "Chart.yaml": { ...CHART, dependencies: [{ name: "sub", version: "1.0.0", repository }] } },
  });
  withHelm.each([
    [
      "a symlink for .Files.Get",
      ({ outside }) => ({ links: { link: `${outside}/values.env` }, prompt: '.Files.Get "link"' }),
    ],
    [
      "a symlink as a template",
      ({ outside }) => ({ links: { "templates/link.yaml": `${outside}/agent.yaml` } }),
    ],
    ["a symlink to a folder of templates", ({ outside }) => ({ links: { "templates/link": outside } })],
    ["a remote dependency", ({ url }) => dependency(url)],
    ["a dependency above the repository", ({ climb }) => dependency(`file://${climb}`)],
    ["env", () => ({ prompt: 'env "PROMPT"' })],
    ["expandenv", () => ({ prompt: 'expandenv "$PROMPT"' })],
  ])("%s leads nowhere and needs approval", async (_, way) => {
    setVariables({ PROMPT: CANARY });
    const at = await start();
    expect(at.confined(chart(), chart(way(at))).approvals).not.toEqual([]);
  });

  describe.each([
    ["Flux", (_, { valueFiles, releaseName }) => helmRelease({ valuesFiles: valueFiles }, { releaseName })],
    ["Argo CD", (url, helm) => argo(url, { helm })],
  ])("%s", (_, deployer) => {
    withHelm.each([
      ["values by URL", ({ url }) => ({ valueFiles: [`${url}/values.yaml`] })],
      ["a URL after a comma", ({ url }) => ({ valueFiles: [`values.yaml,${url}/values.yaml`] })],
      ["values above the repository", ({ climb }) => ({ valueFiles: [`${climb}/values.yaml`] })],
      ["values by absolute path", ({ outside }) => ({ valueFiles: [`${outside}/values.yaml`] })],
      ["a release named --values", ({ url }) => ({ releaseName: `--values=${url}/values.yaml` })],
      [
        "a release named --post-renderer",
        ({ outside }) => ({ releaseName: `--post-renderer=${outside}/run` }),
      ],
    ])("%s leads nowhere and does not pass", async (_, way) => {
      const at = await start();
      const [base, head] = [{}, way(at)].map((added) => deployedBy(deployer(at.url, added), chart()));
      expect(at.confined(base, head).approvals).not.toEqual([]);
    });
  });

  withHelm("our own HELM_ variables do not reach it", async () => {
    const { confined } = await start();
    // Helm refuses to start with a driver that it does not know.
    setVariables({ HELM_DRIVER: CANARY, HELM_NAMESPACE: CANARY });
    expect(kinds(confined(chart(), chart({ prompt: ".Release.Namespace" }, [])))).toContain(
      "approval-removed",
    );
  });

  withHelm("output past the limit never passes", async () => {
    const { confined } = await start();
    const huge = `${yaml(agent("huge"))}# {{ repeat ${LIMITS["template output"].most + 1} "x" }}\n`;
    try {
      expect(confined(chart(), chart({ files: { "templates/huge.yaml": huge } })).verdict).not.toBe("pass");
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
    }
  });
});
