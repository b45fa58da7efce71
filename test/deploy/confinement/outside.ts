import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { review } from "../../../src/review/review.js";
import { baseConfigsOf } from "../../../src/review/base-config.js";
import { modelTrees } from "../../../src/review/models.js";
import { folderTree } from "../../../src/tree/folder-tree.js";
import { aListener } from "../../support/listener.js";
import { agent, NOW, object, tools, yaml } from "../../support/manifests.js";
import { aFolder } from "../../tree/folders.js";

export const CANARY = "canary-from-outside";
export const desk = (requireApproval, rest) =>
  agent("desk", { tools: [tools("crm", ["delete_user"], { requireApproval })], ...rest });
export const kinds = ({ changes }) => changes.map(({ kind }) => kind);
export const under = (folder, files = {}) =>
  Object.fromEntries(Object.entries(files).map(([path, file]) => [`${folder}/${path}`, file]));

export function written({ files, links = {} }) {
  const text = ([path, file]) => [path, typeof file === "string" ? file : yaml(file)];
  const { root } = aFolder(Object.fromEntries(Object.entries(files).map(text)));
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  return root;
}

/**
 * A listener and a folder that no review may reach, and a `confined` review that checks that it did not.
 * `cache` spares a second run of a program on the very same files, so each program needs its own.
 */
export async function anOutside(cache) {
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
    const result = review({ base, head, now: NOW, cache });
    // A report hides much, so look at what was built too.
    const built = modelTrees(base, head, baseConfigsOf(base, {}, NOW, cache).own, { cache }).head
      .environments;
    const seen = JSON.stringify([result, built.map(({ environment }) => environment.objects)]);
    expect(listener.connections()).toBe(0);
    expect(seen).not.toContain(CANARY);
    expect(seen).not.toContain(btoa(CANARY));
    expect(existsSync(join(outside, "run.ran"))).toBe(false);
    return result;
  };
  return { ...listener, outside, climb: `${"../".repeat(20)}${outside.slice(1)}`, confined };
}

export function bare(program, ...args) {
  return spawnSync(program, args, {
    env: { PATH: process.env.PATH, HOME: aFolder().root },
    encoding: "utf8",
  });
}

export const REPOSITORY = (url) => `${url}/org/repo.git`;
export const argo = (url, source) =>
  object("argoproj.io/v1alpha1", "Application", "argocd/app", {
    spec: {
      source: { repoURL: REPOSITORY(url), path: "app", ...source },
      destination: { name: "in-cluster", namespace: "team" },
    },
  });
export const deployedBy = (deployer, side) => ({
  ...side,
  files: { ...side.files, "deploy/app.yaml": deployer },
});
