import { expect, test } from "vitest";
import { publishInline } from "../../src/gate/inline/publish.js";
import { publishLabel, RISK_LABELS } from "../../src/gate/risk-label.js";
import { NO_NEWS, riskyChange, riskyReview, standIn } from "../support/github/fixtures.js";
import { agent, diff, PLATFORM, tools, yaml } from "../support/manifests.js";

const numbered = (edits = {}) =>
  Array.from({ length: 60 }, (_, index) => `${edits[index + 1] ?? `line ${index + 1}`}\n`).join("");
const at = (line, fields = {}) =>
  riskyChange({
    location: { path: "agent.yaml", line, side: "head" },
    fingerprints: [`f${line}`],
    ...fields,
  });
const suggesting = (startLine, endLine, replaces, text = "fixed") => ({
  suggestion: { startLine, endLine, replaces, text },
});

async function opened(base = numbered(), head = numbered({ 10: "ten", 40: "forty" })) {
  const { github, repository, api: rest } = await standIn({ "agent.yaml": base });
  const api = { ...rest, login: `${github.app.slug}[bot]` };
  const pull = await repository.openPull({ "agent.yaml": head });
  Object.assign(pull, { reviews: [], reviewComments: [], labels: [] });
  const callsOf = async (act) => {
    const request = { number: pull.number, head: pull.head, labels: pull.labels };
    const from = github.calls.length;
    await act(request);
    expect(github.violations).toEqual([]);
    return github.calls.slice(from).map(({ route }) => route.split(" ")[0]);
  };
  const publish = (changes, { earlier = true, shift = 0, findings = [] } = {}) => {
    const places = { link: () => undefined, headLine: ({ line }) => line + shift };
    return callsOf((request) =>
      publishInline(api, request, { ...riskyReview(changes), findings }, places, { mayHaveEarlier: earlier }),
    );
  };
  const label = (risk, riskLabel = true) =>
    callsOf((request) =>
      publishLabel(api, request, { ...NO_NEWS, risk, policy: { ...NO_NEWS.policy, riskLabel } }),
    );
  const add = (login, fields) =>
    pull.reviewComments.push({ id: github.nextId(), user: github.user(login), ...fields });
  return { github, pull, publish, label, add };
}

test("high risks on lines of the diff go in one review, in three calls", async () => {
  const { pull, publish } = await opened();
  const calls = await publish([
    at(10),
    at(13),
    at(14),
    at(40, { risk: "critical" }),
    at(41, { risk: "medium" }),
  ]);
  expect(calls).toEqual(["GET", "GET", "POST"]);
  expect(pull.reviews).toMatchObject([{ state: "COMMENTED", commit_id: pull.head }]);
  expect(pull.reviewComments.map(({ line }) => line)).toEqual([10, 13, 40]);
});

test.each(["\n", "\r\n"])(
  "a review's error and ungated tool get suggestions, with line ends %j",
  async (end) => {
    const file = (...entries) =>
      yaml([...PLATFORM, agent("helper", { tools: entries })]).replaceAll("\n", end);
    const [base, head] = [file(), file(tools("crm", ["delete_page"]), tools("crn", ["get_page"]))];
    const { pull, publish } = await opened(base, head);
    const { changes, findings } = diff({ "agent.yaml": base }, { "agent.yaml": head });
    await publish(changes, { findings });
    expect(pull.reviewComments.map(({ body }) => /```suggestion\n([^]*)\n```$/.exec(body)?.[1])).toEqual([
      "          name: crm",
      "            - delete_page\n          requireApproval:\n            - delete_page",
    ]);
  },
);

test("two tools of one list get one suggestion, in a comment that can hold it", async () => {
  const file = (...entries) => yaml([...PLATFORM, agent("helper", { tools: entries })]);
  const [base, head] = [file(), file(tools("crm", ["delete_page", "drop_table"]))];
  const { changes } = diff({ "agent.yaml": base }, { "agent.yaml": head });
  const [first] = changes.filter(({ item }) => item === "delete_page");
  // The second time, the first tool has a comment already, on a line that the suggestion is not on.
  for (const earlier of [[], [{ ...first, suggestion: undefined }]]) {
    const { pull, publish } = await opened(base, head);
    await publish(earlier);
    await publish(changes);
    await publish(changes);
    const offers = pull.reviewComments.filter(({ body }) => body.includes("```suggestion"));
    expect([pull.reviewComments.length, offers.length]).toEqual([2, 1]);
    expect(offers[0].body).toMatch(
      /each call of `delete_page` and `drop_table`:[^]*requireApproval:\n +- delete_page\n +- drop_table\n```$/,
    );
  }
});

test("with nothing to say and nothing said, there is no call", async () => {
  const { publish } = await opened();
  expect(await publish([at(10, { risk: "low" })], { earlier: false })).toEqual([]);
});

test("a later push repeats nothing", async () => {
  const { pull, publish } = await opened();
  await publish([at(10)]);
  await pull.push({ "other.txt": "x\n" });
  expect(await publish([at(10)])).toEqual(["GET"]);
});

test("someone's copy of our marker neither silences us nor is deleted", async () => {
  const { pull, publish, add } = await opened();
  await publish([at(10)]);
  add("author", { body: pull.reviewComments.pop().body, path: "agent.yaml", line: 10 });
  await publish([at(10)]);
  expect(pull.reviewComments).toHaveLength(2);
  await publish([]);
  expect(pull.reviewComments.map(({ user }) => user.login)).toEqual(["author"]);
});

test("ten comments stand at a time", async () => {
  const { pull, publish } = await opened();
  const changes = [7, 8, 9, 10, 11, 12, 13, 37, 38, 39, 40, 41].map((line) => at(line));
  await publish(changes);
  await publish(changes);
  expect(pull.reviewComments).toHaveLength(10);
  await publish(changes.slice(1));
  expect(pull.reviewComments.map(({ line }) => line)).toEqual([8, 9, 10, 11, 12, 13, 37, 38, 39, 40]);
});

test("an answered comment is marked outdated once, and comes back if it is true again", async () => {
  const { pull, publish, add } = await opened();
  const change = at(10, suggesting(10, 10, "ten"));
  await publish([change]);
  const [{ id, body }] = pull.reviewComments;
  add("reviewer", { body: "Why?", in_reply_to_id: id });
  await publish([]);
  expect(pull.reviewComments[0].body).toMatch(/Outdated[^]*delete_page/);
  expect(pull.reviewComments[0].body).not.toContain("suggestion");
  expect(await publish([])).toEqual(["GET"]);
  await publish([change]);
  expect(pull.reviewComments.map((each) => each.body)).toEqual([body, "Why?"]);
});

test.each([true, false])("a 502 leaves one review (the write took effect: %s)", async (afterEffect) => {
  const { github, pull, publish } = await opened();
  github.fail((route) => route.startsWith("POST"), { afterEffect });
  await publish([at(10)]);
  expect(pull.reviews).toHaveLength(1);
});

test("a suggestion follows its lines from the merged tree to the head", async () => {
  const { pull, publish } = await opened();
  await publish([at(15, suggesting(14, 15, "line 9\nten"))], { shift: -5 });
  expect(pull.reviewComments).toMatchObject([
    { start_line: 9, line: 10, side: "RIGHT", start_side: "RIGHT" },
  ]);
});

test.each([
  ["leaves the hunk", suggesting(13, 14, "line 13\nline 14")],
  ["replaces what the head does not say", suggesting(10, 10, "the base's line")],
  ["holds a marker", suggesting(10, 10, "ten", "<!-- kagent-review -->")],
])("a suggestion that %s is left out of its comment", async (_why, fields) => {
  const { pull, publish } = await opened();
  await publish([at(10, fields)]);
  expect(pull.reviewComments).toMatchObject([{ line: 10, body: expect.not.stringContaining("suggestion") }]);
});

test("a comment loses a suggestion that now belongs on other lines", async () => {
  const { pull, publish } = await opened();
  await publish([at(10, suggesting(10, 10, "ten"))]);
  await publish([at(10, suggesting(12, 12, "line 12"))]);
  expect(pull.reviewComments).toMatchObject([{ body: expect.not.stringContaining("suggestion") }]);
});

test("users' text stays text", async () => {
  const { pull, publish } = await opened();
  await publish([
    at(10, { summary: "Ask @reviewer <img src=x>", ...suggesting(10, 10, "ten", "a\n````\nb") }),
  ]);
  const [{ body }] = pull.reviewComments;
  expect(body).toContain("`@reviewer` \\<img");
  expect(body).toContain("`````suggestion\na\n````\nb\n`````");
});

test("one risk label is kept, with no call when it is right or not wanted", async () => {
  const { pull, label } = await opened();
  pull.repository.labels = RISK_LABELS;
  pull.labels = ["bug"];
  expect(await label("high", false)).toEqual([]);
  await label("high");
  expect(await label("high")).toEqual([]);
  await label("low");
  expect(pull.labels).toEqual(["bug", "kagent-risk: low"]);
  await label("none");
  expect(pull.labels).toEqual(["bug"]);
});

test("a label that the repository lacks is named, and the wrong one still goes", async () => {
  const { pull, label } = await opened();
  pull.labels = ["kagent-risk: low"];
  await expect(label("high")).rejects.toThrow('gh label create "kagent-risk: high"');
  expect(pull.labels).toEqual([]);
});
