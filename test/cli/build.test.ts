import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { aFolder } from "../tree/folders.js";

const EXAMPLE = ["base", "head"].map((side) => resolve("examples/leave-requests", side));

function reviewWith(root) {
  const args = [join(root, "dist/cli/main.js"), "diff", ...EXAMPLE, "--format", "markdown"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  return { status, stdout, stderr };
}

test("the files that reach the image build a command that works, also without its bytecode", () => {
  const { root } = aFolder();
  for (const [, name] of readFileSync(".dockerignore", "utf8").matchAll(/^!(.+)$/gm))
    cpSync(name, join(root, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  // The build before the tests has checked the types of this same source, and the command needs no declarations.
  const tsconfig = JSON.parse(readFileSync(join(root, "tsconfig.json"), "utf8"));
  Object.assign(tsconfig.compilerOptions, { noCheck: true, declaration: false, noResolve: true, types: [] });
  writeFileSync(join(root, "tsconfig.json"), JSON.stringify(tsconfig));
  const build = spawnSync("npm", ["run", "build"], { cwd: root, encoding: "utf8" });
  expect(build.status, build.stdout + build.stderr).toBe(0);
  const precompiled = reviewWith(root);
  expect(precompiled).toMatchObject({ status: 3, stderr: "" });

  const folder = join(root, "dist/bundle");
  rmSync(
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".bin")),
    ),
  );
  expect(reviewWith(root)).toEqual(precompiled);
});

test("Node accepts the bytecode that the build saved", () => {
  const script = `const { runPrecompiled } = await import("./dist/bundle/precompiled.js");
    console.error(runPrecompiled().cachedDataRejected);`;
  const { stderr } = spawnSync(
    process.execPath,
    ["--input-type=module", "-e", script, "--", "-", "--version"],
    { encoding: "utf8" },
  );
  expect(stderr).toMatch(/^false\n/);
});
