import { expect, test } from "vitest";
import { ensureReport, findReport, listComments, reply } from "../../src/github/comments.js";
import { connectWithToken } from "../../src/github/token.js";
import { standIn } from "../support/github/fixtures.js";

/** As the App, or with a token of `login`. */
async function setUp(login?) {
  const { github, repository, api: own } = await standIn();
  const { api } = login
    ? await connectWithToken({ ...own, token: github.tokenOf(login), baseUrl: github.apiUrl })
    : { api: own };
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

test.each([
  ["removed", () => "All is well"],
  ["moved", (body) => `Note\n\n${body}`],
  ["saved by a browser", (body) => body.replaceAll("\n", "\r\n")],
])("a report whose marker was %s is restored, and a reply is left alone", async (_, edit) => {
  const { api, pull, report } = await setUp();
  await reply(api, pull.number, 1, "Hello");
  await report("First");
  const before = pull.comments.map(({ body }) => body);
  await pull.editComment(pull.comments[1], edit(before[1]), "admin");
  await report("First");
  expect(pull.comments.map(({ body }) => body)).toEqual(before);
});

test.each(["reviewer", "github-actions[bot]", "deployer[bot]"])(
  "with a token of %s there is one report, and their other comments are left alone",
  async (login) => {
    const { github, api, pull, report } = await setUp(login);
    expect(api).toMatchObject({ login });
    expect(api.appId).toBe(login === "reviewer" ? undefined : github.user(login).id);
    pull.addComment(login, "Deployed");
    await report("First");
    await report("Second");
    expect(pull.comments.map(({ body }) => body)).toEqual(["Deployed", expect.stringContaining("Second")]);
  },
);

test.each([
  ["reviewer", 2],
  ["github-actions[bot]", 1],
])("a marker further down a comment of %s leaves %i comments", async (login, count) => {
  const { pull, report } = await setUp(login);
  pull.addComment(login, "It said:\n\n<!-- kagent-review -->\n\nFirst");
  await report("Second");
  expect(pull.comments).toHaveLength(count);
});

test("hidden commands are told from edited ones, a hundred to a call, and count as edited if that fails", async () => {
  const { github, api, pull } = await setUp();
  for (let index = 0; index < 120; index++) pull.addComment("reviewer", "/kagent-review rerun");
  await pull.editComment(pull.comments[110], "/kagent-review help");
  for (const comment of pull.comments) github.hideComment(comment);
  const edited = async () => (await listComments(api, pull.number)).filter((comment) => comment.edited);
  expect(await edited()).toMatchObject([{ id: pull.comments[110].id }]);
  expect(github.calls.filter(({ route }) => route.includes("graphql"))).toHaveLength(2);
  github.fail("graphql", { times: 2 });
  expect(await edited()).toHaveLength(120);
});
