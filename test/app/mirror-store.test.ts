import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { MirrorStore } from "../../src/tree/mirror-store.js";
import { standIn } from "../support/github/fixtures.js";

test("two jobs may borrow each other's mirror, and none is evicted until both have ended", async () => {
  const { github, repository } = await standIn();
  const store = new MirrorStore(github.env.CACHE_DIR, { maxRepositoryMb: 10, maxCacheMb: 0 });
  const remote = { url: repository.toJSON().clone_url, token: github.token() };
  const fetched = async (mirror) => {
    await mirror.fetch(remote, { tip: repository.tip("main") });
    return mirror.repository.directory;
  };
  let directories;
  await store.use(1, async (own, borrow) => {
    directories = [await fetched(own), await fetched(borrow(2))];
    await store.use(2, (_own, borrowToo) => fetched(borrowToo(1)));
    expect(directories.map(existsSync)).toEqual([true, true]);
  });
  expect(directories.map(existsSync)).toEqual([false, false]);
});
