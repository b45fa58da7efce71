import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, openSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { agent, yaml } from "../support/manifests.js";
import { aFolder } from "../tree/folders.js";

const CLI = resolve("dist/cli/main.js");
const AS_TERMINAL = ["--import", "data:text/javascript,process.stderr.isTTY=true"];
const CLEAR_LINE = "\r\x1b[K";

/** Lints an overlay whose build lasts until `wait`, a shell command that is given the log, has ended. */
function lintSlowly(nodeArgs, wait) {
  const manifest = yaml(agent("helper"));
  const { root } = aFolder({
    "helper.yaml": manifest,
    "kustomization.yaml": "resources: [helper.yaml]\ncommonAnnotations: { team: hr }\n",
  });
  const bin = aFolder();
  const log = join(bin.root, "log");
  bin.write({ kustomize: `#!/bin/sh\n${wait(log)}\ncat '${root}/helper.yaml'\n` });
  chmodSync(join(bin.root, "kustomize"), 0o755);
  const standardError = openSync(log, "w");
  const { stdout } = spawnSync(process.execPath, [...nodeArgs, CLI, "lint", "--format", "json"], {
    cwd: root,
    env: { ...process.env, TERM: "xterm", PATH: bin.root + delimiter + process.env.PATH },
    stdio: ["ignore", "pipe", standardError],
  });
  closeSync(standardError);
  return { report: JSON.parse(stdout), shown: readFileSync(log, "utf8") };
}

test("a terminal sees the seconds of slow work, on a line that is cleared before the report", () => {
  const { report, shown } = lintSlowly(AS_TERMINAL, (log) => `until [ -s '${log}' ]; do sleep 0.1; done`);
  expect(report.schemaVersion).toBe(1);
  expect(shown.split(CLEAR_LINE).slice(0, 2)).toEqual(["", "Linting… 1 s"]);
  expect(shown.endsWith(CLEAR_LINE)).toBe(true);
});

test("a log sees none of it", () => {
  // However long the work takes, only a thread could write meanwhile.
  const tellOfThreads = "data:text/javascript,process.on('worker', () => console.error('A thread started'))";
  expect(lintSlowly(["--import", tellOfThreads], () => "").shown).toBe("");
});
