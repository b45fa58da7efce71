import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { gitTree } from "../../src/tree/git-tree.js";
import { FetchError, Mirror } from "../../src/tree/mirror.js";
import { readText } from "../../src/tree/tree.js";
import { standIn } from "../support/github/fixtures.js";
import { until } from "../support/until.js";

afterEach(() => vi.unstubAllEnvs());

async function setUp() {
  const { github, repository } = await standIn({ "a.txt": "first" });
  const remote = { url: repository.toJSON().clone_url, token: github.token() };
  const mirror = new Mirror(`${github.env.CACHE_DIR}/mirrors/${repository.id}.git`);
  const read = (commit) => readText(gitTree(mirror.repository, commit), "a.txt");
  return { github, repository, remote, mirror, read };
}

test("fetches that start together all arrive", async () => {
  const { repository, remote, mirror, read } = await setUp();
  const texts = ["one", "two", "three"];
  const commits = texts.map((text) => repository.commit(text, { "a.txt": text }));
  await Promise.all(commits.map((commit) => mirror.fetch(remote, { head: commit })));
  expect(commits.map(read)).toEqual(texts);
});

test("a branch whose name ends like another's cannot stand in for it", async () => {
  const { repository, remote, mirror } = await setUp();
  repository.commit("a/refs/heads/main", { "a.txt": "decoy" });
  expect(await mirror.tip(remote, "main")).toBe(repository.tip("main"));
  await expect(mirror.tip(remote, "gone")).rejects.toThrow("there is no branch gone");
});

test("a fetch outlasts a passing fault and a deleted cache", async () => {
  const { github, repository, remote, mirror, read } = await setUp();
  const head = repository.tip("main");
  await mirror.fetch(remote, { head });
  rmSync(github.env.CACHE_DIR, { recursive: true });
  github.fail("git");
  await mirror.fetch(remote, { head });
  expect(read(head)).toBe("first");
});

test("attack-on-the-bot: the token is in no argument, file or error, and git gets no other credential", async () => {
  const { github, repository, remote, mirror } = await setUp();
  const bin = join(github.directory, "bin");
  const realGit = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const recorder = `#!/bin/sh\necho "$@" >>'${bin}/arguments'\nenv >>'${bin}/environment'\nexec '${realGit}' "$@"\n`;
  mkdirSync(bin);
  writeFileSync(join(bin, "git"), recorder, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  vi.stubEnv("WEBHOOK_SECRET", "the-webhook-secret");
  const watched = new Mirror(`${github.env.CACHE_DIR}/mirrors/${repository.id}.git`);

  await watched.fetch(remote, { head: repository.tip("main") });
  const error = await watched.fetch(remote, { head: "1".repeat(40) }).catch((caught) => caught);

  expect(error).toBeInstanceOf(FetchError);
  const files = readdirSync(mirror.repository.directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  const visible = [readFileSync(join(bin, "arguments"), "utf8"), error.stack, ...files].join("\n");
  expect(visible).toContain("fetch --quiet");
  expect(visible).not.toContain(remote.token);
  expect(visible).not.toContain(btoa(`x-access-token:${remote.token}`));
  expect(readFileSync(join(bin, "environment"), "utf8")).not.toContain("the-webhook-secret");
});

// The connection belongs to git's helper, and stays open as long as that lives.
const hungUp = (responses) => until(() => expect(responses.map(({ closed }) => closed)).toEqual([true]));

test("a fetch that gets no answer is given up long before the timeout", async () => {
  const { github, repository, remote, mirror } = await setUp();
  // Silence is timed by git itself, so no answer may have to come in time.
  const unanswered = [];
  github.server
    .removeAllListeners("request")
    .on("request", (_request, response) => unanswered.push(response));
  const impatient = new Mirror(mirror.repository.directory, Infinity, {
    totalSeconds: 900,
    silentSeconds: 1,
  });
  await expect(impatient.fetch(remote, { head: repository.tip("main") })).rejects.toThrow(
    /^no answer in 1 s$/,
  );
  await hungUp(unanswered);
});

test("a fetch that gets no answer leaves no process behind at the timeout", async () => {
  const { repository, remote, mirror } = await setUp();
  repository.stalled = [];
  // The timeout is ours, and must not come before git has asked.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const impatient = new Mirror(mirror.repository.directory, Infinity, {
    totalSeconds: 900,
    silentSeconds: 1800,
  });
  const failure = impatient.fetch(remote, { head: repository.tip("main") }).catch((error) => error);
  await until(() => expect(repository.stalled).toHaveLength(1));
  vi.advanceTimersByTime(900_000);
  expect((await failure).message).toBe("no answer in 900 s");
  await hungUp(repository.stalled);
});
