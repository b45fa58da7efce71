import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { newCache } from "../../../src/review/cache.js";
import { LimitError } from "../../../src/model/errors.js";
import { LIMITS } from "../../../src/model/limits.js";
import { agent, object, PLATFORM, yaml } from "../../support/manifests.js";
import { needs, setVariables, useHelm } from "../../support/programs.js";
import { CANARY, desk, kinds, under, written, anOutside, bare, argo, deployedBy } from "./outside.js";

const helmRelease = (chart, spec) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "app", {
    spec: {
      chart: {
        spec: { chart: "./app", sourceRef: { kind: "GitRepository", name: "flux-system" }, ...chart },
      },
      ...spec,
    },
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
  const cache = newCache();
  const start = () => {
    useHelm(program);
    return anOutside(cache);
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
    // Helm takes seconds over output of the real limit's size.
    vi.spyOn(LIMITS["template output"], "most", "get").mockReturnValue(100_000);
    const huge = `${yaml(agent("huge"))}# {{ repeat ${LIMITS["template output"].most + 1} "x" }}\n`;
    try {
      expect(confined(chart(), chart({ files: { "templates/huge.yaml": huge } })).verdict).not.toBe("pass");
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
    }
  });
});
