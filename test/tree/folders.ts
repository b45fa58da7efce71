import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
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

export function aRepository(files, branch = "main") {
  const { root, write } = aFolder();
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
  git("init", "-b", branch);
  commit(files);
  return { root, write, git, commit };
}
