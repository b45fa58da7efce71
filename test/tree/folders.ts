import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that lasts as long as the test. */
export function aFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "folder-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (more) => {
    for (const [path, text] of Object.entries(more)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  };
  write(files);
  return { root, write };
}

function withGit({ root, write }) {
  const settings = [
    "user.name=author",
    "user.email=author@example.com",
    "commit.gpgSign=false",
    "maintenance.auto=false",
  ].flatMap((setting) => ["-c", setting]);
  const git = (...args) =>
    execFileSync("git", ["-C", root, ...settings, ...args], { encoding: "utf8", stdio: "pipe" }).trim();
  const commit = (more) => {
    write(more);
    git("add", "--all");
    git("commit", "--allow-empty", "-m", "Edit");
  };
  return { root, write, git, commit };
}

export function aRepository(files, branch = "main") {
  const repository = withGit(aFolder());
  repository.git("init", "--template=", "-b", branch);
  repository.commit(files);
  return repository;
}

/** Runs `build` once for the same arguments, and gives each caller a copy. It keeps plain files, without their modes. */
export function repositoryTemplate(build) {
  const built = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!built.has(key)) built.set(key, filesIn(build(...args).root));
    return withGit(aFolder(built.get(key)));
  };
}

function filesIn(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path))]));
}
