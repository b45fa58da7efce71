import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { buildIfStale } from "../scripts/build-stamp.js";
import { aFolder } from "./tree/folders.js";

function aProject() {
  const { root } = aFolder();
  const write = (path, text = "edited") => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const builds = (meanwhile = () => {}) => {
    let built = false;
    buildIfStale(root, () => {
      built = true;
      write("dist/a.js", "built");
      meanwhile();
    });
    return built;
  };
  write("src/a.ts", "source");
  return { write, builds, remove: (path) => rmSync(join(root, path), { recursive: true }) };
}

test.each([
  ["an edited source", ({ write }) => write("src/a.ts")],
  ["a deleted source", ({ remove }) => remove("src/a.ts")],
  ["a new rule", ({ write }) => write("rules/deep/new.yaml")],
  ["other dependencies", ({ write }) => write("package-lock.json")],
  ["edited output", ({ write }) => write("dist/a.js")],
  ["deleted output", ({ remove }) => remove("dist")],
])("the build runs once, and once more after %s", (_name, change) => {
  const project = aProject();
  expect([project.builds(), project.builds()]).toEqual([true, false]);
  change(project);
  expect([project.builds(), project.builds()]).toEqual([true, false]);
});

test("a build that failed, or whose source changed under it, runs again", () => {
  const { builds, write } = aProject();
  expect(() => builds(() => expect.fail("no compile"))).toThrow("no compile");
  expect([builds(() => write("src/a.ts")), builds(), builds()]).toEqual([true, true, false]);
});
