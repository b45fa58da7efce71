import { expect, onTestFinished, test, vi } from "vitest";
import { runningApp } from "../support/github/app.js";

test.each([
  ["the API's", ({ repositoryIds }) => !repositoryIds],
  ["git's", ({ repositoryIds }) => repositoryIds],
])("%s token is replaced once it is revoked, and no review fails", async (_name, isRevoked) => {
  const { github, open } = await runningApp();
  github.tokens.clear();
  await open();
  const revoked = [...github.tokens].filter(([, grant]) => isRevoked(grant));
  for (const [token] of revoked) github.tokens.delete(token);
  // Octokit takes a 401 for a delay at GitHub while a token is under five seconds old.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 10_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());

  const pull = await open({ "b.md": "b" });
  expect(pull.checkRuns.map(({ conclusion }) => conclusion)).toEqual(["success"]);
  expect([revoked.length, [...github.tokens.values()].filter(isRevoked).length]).toEqual([1, 1]);
});
