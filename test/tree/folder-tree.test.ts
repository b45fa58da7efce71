import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderTree } from "../../src/tree/folder-tree.js";
import { gitTree } from "../../src/tree/git-tree.js";
import { selectPaths } from "../../src/tree/named-paths.js";
import { readText } from "../../src/tree/tree.js";
import { aFolder, aRepository } from "./folders.js";

const paths = ({ entries }) => [...entries.keys()];

test("a folder gives the same entries and bytes as its commit, with large files and symlinks", () => {
  const { root, commit } = aRepository({
    "a/é b.yaml": "a: 1",
    "a.yaml": "",
    "big.bin": "x".repeat(2_500_000),
  });
  symlinkSync(aFolder({ "outside.yaml": "b: 2" }).root, join(root, "link"));
  commit({});
  const contents = (tree) =>
    [...tree.entries.values()].map((entry) => ({ ...entry, bytes: String(tree.read([entry])[0]) }));
  expect(contents(folderTree(root))).toEqual(contents(gitTree({ directory: root }, "HEAD")));
  expect(folderTree(root).entries.get("link").type).toBe("symlink");
});

// Other systems refuse to store such names.
describe.runIf(process.platform === "linux")("names that are not UTF-8", () => {
  function openers(...names) {
    const { root, commit } = aRepository({});
    for (const path of names.map((name) => join(root, name))) {
      mkdirSync(Buffer.from(dirname(path), "latin1"), { recursive: true });
      writeFileSync(Buffer.from(path, "latin1"), "a: 1");
    }
    commit({});
    return [() => folderTree(root), () => gitTree({ directory: root }, "HEAD")];
  }

  test("are read", () => {
    for (const open of openers("café/résumé.yaml"))
      expect(readText(open(), "caf\ufffd/r\ufffdsum\ufffd.yaml")).toBe("a: 1");
  });

  test.for([
    ["files", ["aþ.yaml", "aÿ.yaml"], "a\ufffd.yaml"],
    ["folders", ["x/aþ/agent.yaml", "x/aÿ/kustomization.yaml"], "x/a\ufffd"],
  ])("cannot hide each other as %s", ([, names, shown]) => {
    for (const open of openers(...names)) expect(open).toThrow(`Two paths both read as \`${shown}\`.`);
  });
});

test("a named path brings its repository, less ignored files and nested repositories", () => {
  const { root, write } = aRepository({ ".gitignore": "build/\n*.log", "a/x.yaml": "", "ab/y.yaml": "" });
  write({
    "new/z.yaml": "",
    "new/z.log": "",
    "build/out.yaml": "",
    "nested/.git/HEAD": "",
    "nested/n.yaml": "",
  });
  const { tree, isNamed, files } = selectPaths([join(root, "a")], aFolder().root);
  expect(paths(tree)).toEqual([".gitignore", "a/x.yaml", "ab/y.yaml", "new/z.yaml"]);
  expect([paths(tree).filter(isNamed), files]).toEqual([["a/x.yaml"], []]);
  expect(paths(selectPaths([join(root, "build/out.yaml")], root).tree)).toContain("build/out.yaml");
});

test("outside git a file brings the current folder if it is inside it, and otherwise stands alone", () => {
  const { root } = aFolder({ "a/x.txt": "", "a/y.yaml": "", "b/z.yaml": "" });
  const named = [join(root, "a/x.txt"), join(root, "b/z.yaml")];
  expect(paths(selectPaths(named, root).tree)).toHaveLength(3);
  const alone = selectPaths(named, aFolder().root);
  expect([paths(alone.tree), alone.files]).toEqual([
    ["a/x.txt", "b/z.yaml"],
    ["a/x.txt", "b/z.yaml"],
  ]);
});

test("paths of two repositories are refused", () => {
  expect(() => selectPaths([aRepository({}).root, aRepository({}).root], aFolder().root)).toThrow(
    "not all in one repository",
  );
});
