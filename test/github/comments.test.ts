import { expect, test } from "vitest";
import { ensureReport, findReport, listComments } from "../../src/github/comments.js";
import { standIn } from "../support/github/fixtures.js";

async function setUp() {
  const { github, repository, api } = await standIn();
  const pull = await repository.openPull({ "a.txt": "a" });
  const find = async () => findReport(await listComments(api, pull.number));
  const report = async (text) => ensureReport(api, pull.number, await find(), text);
  return { github, api, pull, find, report };
}

test("the report is edited in place, however many comments come before it", async () => {
  const { pull, report } = await setUp();
  for (let index = 0; index < 130; index++) pull.addComment("reviewer", "Hello");
  await report("First");
  await report("Second");
  expect(pull.appComments.map(({ body }) => body)).toEqual([expect.stringContaining("Second")]);
});

test("an unchanged report is not written again", async () => {
  const { github, report } = await setUp();
  await report("Same\n");
  await report("Same\n");
  expect(github.calls.filter(({ route }) => !route.startsWith("GET"))).toHaveLength(1);
});

test("planted-marker: a copy of our comment by a person or another App is left alone", async () => {
  const { github, pull, report } = await setUp();
  await report("Planted");
  const { body } = pull.comments.pop();
  pull.addComment("author", body);
  pull.addComment("author", body, github.app.id);
  pull.addComment("other[bot]", body, 99);
  await report("Real");
  expect(pull.comments.map((comment) => comment.body)).toEqual([
    body,
    body,
    body,
    expect.stringContaining("Real"),
  ]);
});

test("a 502 after the comment was made does not make another", async () => {
  const { github, pull, report } = await setUp();
  github.fail("POST", { afterEffect: true });
  await report("Once");
  expect(pull.comments).toHaveLength(1);
});

test("a report deleted just before the edit is posted anew", async () => {
  const { api, pull, find, report } = await setUp();
  await report("First");
  const existing = await find();
  pull.comments.pop();
  await ensureReport(api, pull.number, existing, "Second");
  expect(pull.comments[0].body).toContain("Second");
});
