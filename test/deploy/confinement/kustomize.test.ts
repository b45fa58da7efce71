import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { newCache } from "../../../src/review/cache.js";
import { object, PLATFORM, yaml } from "../../support/manifests.js";
import { needs, setVariables } from "../../support/programs.js";
import { FETCHES, OTHER_WAYS } from "./ways-out.js";
import {
  CANARY,
  desk,
  kinds,
  under,
  written,
  anOutside,
  bare,
  REPOSITORY,
  argo,
  deployedBy,
} from "./outside.js";

const GATED = desk(["delete_user"]);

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

const flux = (spec) =>
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/app", {
    spec: { path: "./app", prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
  });

describe.skipIf(needs("kustomize"))("kustomize", () => {
  const cache = newCache();

  test("runs on the overlay that these tests share", async () => {
    const { confined } = await anOutside(cache);
    expect(kinds(confined(overlay(), overlay({}, desk([]))))).toContain("approval-removed");
  });

  test.each(FETCHES)("run bare, it fetches %s", async (_, way) => {
    const at = await anOutside(cache);
    bare("kustomize", "build", join(written(overlay(way(at))), "app"));
    expect(at.connections()).toBeGreaterThan(0);
  });

  test("run bare, it reads a folder above the repository", async () => {
    const root = written(overlay({ fields: { resources: [(await anOutside(cache)).climb] } }));
    expect(bare("kustomize", "build", join(root, "app")).stdout).toContain(CANARY);
  });

  test.each([...FETCHES, ...OTHER_WAYS])(
    "%s leads nowhere, needs approval and hides no later edit",
    async (_, way) => {
      const at = await anOutside(cache);
      expect(at.confined(overlay(), overlay(way(at))).approvals).not.toEqual([]);
      expect(at.confined(overlay(way(at)), overlay(way(at), desk([]))).approvals).not.toEqual([]);
    },
  );

  test("a bare name in an envs file does not read our environment", async () => {
    setVariables({ PROMPT: CANARY });
    const { confined } = await anOutside(cache);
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
      const at = await anOutside(cache);
      const [base, head] = [{}, way(at)].map((added) => deployedBy(deployer(at.url, added), overlay()));
      expect(at.confined(base, head).verdict).not.toBe("pass");
    });
  });
});
