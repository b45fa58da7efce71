import { execFileSync } from "node:child_process";
import { devNull } from "node:os";

export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_COUNT: "2",
  GIT_CONFIG_KEY_0: "maintenance.auto",
  GIT_CONFIG_VALUE_0: "false",
  // Otherwise `fast-import` starts a second git, to unpack what it wrote.
  GIT_CONFIG_KEY_1: "fastimport.unpackLimit",
  GIT_CONFIG_VALUE_1: "0",
};

export function git(directory, args, input) {
  return execFileSync("git", ["-C", directory, ...args], {
    env: GIT_ENV,
    input,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

let commits = 0;

/** Puts a commit on a branch, and gives its id. A file whose content is null is deleted. */
export function writeCommit(directory, branch, parent, files) {
  const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
  const script = [
    `commit refs/heads/${branch}\nmark :1\ncommitter author <author@example.com> 1700000000 +0000\n`,
    ...data(`Commit ${++commits}`),
    parent ? `from ${parent}\n` : "",
    ...Object.entries(files).flatMap(([path, content]) =>
      content === null
        ? [`D ${JSON.stringify(path)}\n`]
        : [`M 100644 inline ${JSON.stringify(path)}\n`, ...data(content)],
    ),
    "\nget-mark :1\n",
  ];
  return git(
    directory,
    ["fast-import", "--quiet", "--force"],
    Buffer.concat(script.map((part) => Buffer.from(part))),
  );
}
