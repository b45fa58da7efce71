import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { withMergedTrees } from "../../src/tree/local-merge.js";
import { defaultBranch } from "../../src/tree/default-branch.js";
import { openRepository } from "../../src/tree/local-repository.js";
import { readTexts } from "../../src/tree/tree.js";
import { aFolder, aRepository } from "./folders.js";

const merged = (directory, refs) =>
  withMergedTrees(openRepository(directory), refs, async ({ head, readAhead }) => {
    await readAhead((path) => path.startsWith("dir/"));
    return Object.fromEntries(readTexts(head, head.entries.keys()));
  });

function diverged(onMain = { later: "main" }) {
  const repository = aRepository({ "dir/a": "1", gone: "1" });
  repository.git("branch", "change");
  repository.commit(onMain);
  repository.git("switch", "change");
  repository.commit({ "dir/a": "2" });
  return repository;
}

function clone({ root, git }, ...flags) {
  const target = aFolder().root;
  git("clone", ...flags, pathToFileURL(root).href, target);
  return target;
}

test("the working tree is merged into the base with edits, deletions and untracked files, from any subfolder", async () => {
  const { root, write } = diverged();
  write({ "dir/a": "3", fresh: "new", ".gitignore": "secret", secret: "s" });
  rmSync(join(root, "gone"));
  expect(await merged(join(root, "dir"), { base: "main" })).toEqual({
    ".gitignore": "secret",
    "dir/a": "3",
    fresh: "new",
    later: "main",
  });
});

test("nothing is written into the repository", async () => {
  const { root, write, git } = diverged();
  git("config", "core.splitIndex", "true");
  write({ fresh: "new" });
  const snapshot = () =>
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [parentPath, name, readFileSync(join(parentPath, name), "hex")]);
  const before = snapshot();
  expect((await merged(root, { base: "main" })).fresh).toBe("new");
  expect(snapshot()).toEqual(before);
});

test("a bare repository is merged too, and needs a head", async () => {
  const bare = clone(diverged(), "--bare");
  expect(await merged(bare, { base: "main", head: "change" })).toEqual({
    "dir/a": "2",
    gone: "1",
    later: "main",
  });
  await expect(merged(bare, { base: "main" })).rejects.toThrow("--head");
});

test("a conflict names its files, and is over once the working tree resolves it", async () => {
  const { root, git, write } = diverged({ "dir/a": "other" });
  await expect(merged(root, { base: "main", head: "change" })).rejects.toThrow(
    "change conflicts with main in `dir/a`",
  );
  expect(() => git("merge", "main")).toThrow();
  write({ "dir/a": "both" });
  expect((await merged(root, { base: "main" }))["dir/a"]).toBe("both");
});

test("a shallow clone without the common ancestor is refused", async () => {
  const shallow = clone(diverged(), "--depth=1", "--no-single-branch");
  await expect(merged(shallow, { base: "origin/main" })).rejects.toThrow("--unshallow");
});

test("files that were read ahead need no git, and the others still come from it", async () => {
  const { root } = diverged();
  await withMergedTrees(openRepository(root), { base: "main" }, async ({ base, head, readAhead }) => {
    await readAhead((path) => path.startsWith("dir/"));
    rmSync(join(root, ".git"), { recursive: true });
    expect([base, head].map((tree) => readTexts(tree, ["dir/a"]).get("dir/a"))).toEqual(["1", "2"]);
    expect(() => readTexts(head, ["later"])).toThrow("Cannot read the repository");
  });
});

test("the default branch is the remote's, else a usual name, else the only one", () => {
  const trunk = aRepository({}, "shipping");
  const branchOf = (directory) => defaultBranch(openRepository(directory));
  expect([clone(trunk), clone(trunk, "--bare"), diverged().root, trunk.root].map(branchOf)).toEqual([
    "origin/shipping",
    "shipping",
    "main",
    "shipping",
  ]);
  trunk.git("branch", "other");
  expect(() => branchOf(trunk.root)).toThrow("--base");
});
