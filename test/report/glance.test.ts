import { expect, test } from "vitest";
import { review } from "../../src/index.js";
import { listAgents } from "../../src/queries/agents.js";
import { renderJson } from "../../src/report/json.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { describeChange } from "../../src/describe/change.js";
import { agent1, onPlatform, pinned, sandboxTemplate } from "../support/generation-1.js";
import { agent, NOW, PLATFORM, tools, tree } from "../support/manifests.js";
import { aChange, aFinding, aReview, times } from "./builders.js";

const reviewed = (base, head) =>
  review({ base: tree([...PLATFORM, ...base]), head: tree([...PLATFORM, ...head]), now: NOW });
const markdown = (result, options = {}) => renderMarkdown(result, { maxBytes: 65_000, ...options });
const lead = (result) => markdown(result).split("\n")[2].split("<br>");
const using = (name, names) => agent(name, { tools: [tools("crm", ["get_a", ...names])] });

test("the lead and the first row name the worst class of the highest risk, and a new agent is named", () => {
  const result = reviewed(
    [using("a", []), using("b", [])],
    [using("a", ["set_b"]), using("b", ["set_c", "delete_d"]), using("fresh", [])],
  );
  expect(lead(result).slice(0, 2)).toEqual([
    expect.stringContaining("`b` can now call `delete_d`"),
    "1 new agent: `fresh`.",
  ]);
  expect(/^\| 🟠.*/m.exec(markdown(result))?.[0]).toContain("delete_d");
  expect(renderJson(result)).not.toContain("toolClass");
});

test("a new agent that is the lead is not named twice", () => {
  expect(
    lead(reviewed([], [using("fresh", [])]))
      .join()
      .match(/`fresh`/g),
  ).toHaveLength(1);
});

test("an error does not keep a dangerous change out of the lead", () => {
  const result = aReview({
    verdict: "fail",
    changes: [aChange()],
    findings: [aFinding({ severity: "error" })],
  });
  expect(lead(result).slice(0, 2)).toEqual([
    "A header is hidden. 1 agent has new errors: `hr`.",
    "`hr` can now call `submit`.",
  ]);
});

test("ten removed agents are one row, and each is named and linked", () => {
  const agents = times(10, (index) => using(`a${index}`, []));
  const result = reviewed(agents, []);
  const text = markdown(result, { link: ({ line }) => `https://github.example/#L${line}` });
  expect(lead(result)[0]).toBe("10 removed agents: `a0`, `a1`, `a2`, `a3`, `a4` and 5 more.");
  expect(text.match(/^\| 🟢.*/gm)).toEqual([expect.stringContaining("| − |")]);
  expect(new Set(text.match(/team\/a\d`\*\*\]\(https/g)).size).toBe(10);
});

test.each([{ after: "asks first" }, { environments: ["prod"] }, { affects: ["Agent/agents/desk"] }])(
  "subjects that differ in %o keep their own tables",
  (fields) => {
    const changes = [aChange(), aChange({ subject: "Agent/agents/other", ...fields })];
    expect(markdown(aReview({ changes })).match(/^\| Risk/gm)).toHaveLength(2);
  },
);

test("a remedy is given once for findings that share it", () => {
  const findings = times(3, (index) => aFinding({ message: `Header ${index} is hidden.` }));
  expect(markdown(aReview({ findings })).match(/Remove one/g)).toHaveLength(1);
});

const runtime = (isDefault) => ({ kind: "runtime", runtime: "python", isDefault });
const origin = { kind: "origin", item: "x", policy: "p", to: {} };

test.each([
  [
    { type: "grant-changed", before: runtime(true), grant: runtime(false) },
    "now sets `runtime`. It stays on",
  ],
  [{ type: "grant-changed", before: runtime(false), grant: runtime(true) }, "no longer sets `runtime`"],
  [{ type: "grant-added", grant: origin }, "can now connect"],
  [{ type: "grant-removed", grant: origin }, "can no longer connect"],
  [
    { type: "grant-removed", grant: { kind: "egress", allows: "anything" } },
    "is now limited by a NetworkPolicy",
  ],
  [{ type: "field", item: "about", after: "One\nTwo" }, "sets the text of `about`."],
])("a change reads as a sentence (%#)", (change, words) => {
  expect(describeChange({ subject: "Agent/team/a", ...change } as never).summary).toContain(`\`a\` ${words}`);
});

test.each([
  ["kagent.dev/v1alpha1", "Agent"],
  ["kagent.dev/v1alpha2", "AgentHarness"],
])("a list of agents says that it leaves out a %s %s", (apiVersion, kind) => {
  const old = {
    apiVersion,
    kind,
    metadata: { name: "old", namespace: "team" },
    spec: { systemMessage: "Hi" },
  };
  const { agents, unread } = listAgents({ tree: tree([...PLATFORM, using("a", []), old]), now: NOW });
  expect(agents.map(({ subject }) => subject)).toEqual(["Agent/team/a"]);
  expect(unread.map(({ message }) => message)).toContain(
    `\`old\` is left out, as \`${apiVersion} ${kind}\` is not a type whose effect we can work out.`,
  );
});

const onV1 = (base, head) => review({ base: tree(onPlatform(base)), head: tree(onPlatform(head)), now: NOW });

test("a 1.0 agent is not called Declarative, coming or going", () => {
  const [added, removed] = [onV1([], [agent1("a")]), onV1([agent1("a")], [])];
  expect(lead(added)[0]).toContain("`a` is a new agent.");
  expect(lead(removed)[0]).toBe("Agent `a` is removed.");
  for (const result of [added, removed]) expect(markdown(result)).toContain("**`team/a`** (Agent)");
  expect(markdown(reviewed([], [using("a", [])]))).toContain("**`team/a`** (Declarative)");
});

test("only an agent is said to store conversations", () => {
  const text = markdown(onV1([], [sandboxTemplate("scratch")]));
  expect(text).toContain("writes the files of its sandboxes to");
  expect(text).not.toContain("conversation");
  expect(markdown(onV1([], [agent1("a")]))).toContain("writes every conversation");
});

test("a removed agent names only the callers that stay", () => {
  const gone = { kind: "agent-removed", direction: "narrower", before: "present", after: "removed" };
  const called = aChange({ ...gone, affects: ["Agent/agents/desk"] });
  const desk = (fields = {}) => aChange({ ...gone, subject: "Agent/agents/desk", ...fields });
  const text = (...changes) => markdown(aReview({ changes }));
  expect(text(called, desk()).match(/^\| Risk/gm)).toHaveLength(1);
  expect(text(called)).toContain("was used by `desk`");
  expect(text(called, desk({ environments: ["dev"] }))).toContain("was used by `desk`");
});

test("of many new agents, the most dangerous is named", () => {
  const agents = [...times(6, (index) => using(`a${index}`, [])), using("z", ["delete_d"])];
  expect(lead(reviewed([], agents))[1]).toMatch(/^7 new agents: `z`, `a0`/);
});

test("what nothing deploys is said to be so, in the lead too", () => {
  const at = (...environments) => markdown(aReview({ changes: [aChange({ environments })] }));
  expect(at("not deployed")).toContain("`submit`. Nothing in this repository deploys it.");
  expect(at("not deployed")).toContain("(Agent), not deployed");
  expect(at("not deployed", "prod")).toContain("in `prod`, and where");
  expect(at("not deployed", "prod")).not.toContain("Nothing in");
});

test("a row points at the finding that says the same", () => {
  const changes = [aChange({ what: "A header is hidden. Remove one.", after: "not analysed" })];
  expect(markdown(aReview({ changes, findings: [aFinding()] }))).toContain(
    "| see the warning at `agents/hr.yaml:7` |",
  );
  expect(markdown(aReview({ changes }))).toContain("| A header is hidden. Remove one. |");
});

test("a table shortens digests, unless two would then look the same", () => {
  const text = (after) =>
    markdown(aReview({ changes: [aChange({ before: `\`${pinned("x")}\``, after: `\`${after}\`` })] }));
  expect(text(pinned("x", "b"))).toContain("`x@sha256:aaaaaaaaaaaa…` | **`x@sha256:bbbbbbbbbbbb…`");
  const twin = pinned("x").replace(/a$/, "b");
  expect(text(twin)).toContain(twin);
});

test("one last row is not folded away", () => {
  const text = (length) => markdown(aReview({ changes: times(length, () => aChange()) }));
  expect(text(11)).not.toContain("more change");
  expect(text(12)).toContain("2 more changes");
});

test("a model that cannot be seen says so", () => {
  const result = reviewed([using("a", [])], [agent("a", { modelConfig: "elsewhere" })]);
  expect(markdown(result)).toContain("`elsewhere` (which we cannot see)");
});

test("an unknown reference is explained once below the lead", () => {
  const text = markdown(reviewed([using("a", [])], [agent("a", { modelConfig: "elsewhere" })]));
  expect(text).toContain("| see the warning at ");
  expect(
    text
      .split("\n")
      .slice(3)
      .join()
      .match(/nowhere in the repository/g),
  ).toHaveLength(1);
});

const about = (name, fields = {}) =>
  aFinding({ subject: `Agent/agents/${name}`, message: `\`${name}\` hides a header.`, ...fields });

test("findings that differ only in their object are told once, and each keeps its place", () => {
  const findings = times(9, (line) => about(`a${line}`, { location: { path: "a.yaml", line } }));
  const text = markdown(aReview({ findings }));
  expect(text.match(/hides a header/g)).toHaveLength(1);
  expect(text).toContain("The same for `a1` at `a.yaml:1`, ");
  expect(text).toMatch(/And for 3 more[^]*`a8` at `a.yaml:8`/);
});

test.each([
  { fix: "Rename it." },
  { environments: ["prod"] },
  { message: "`b` hides two." },
  { severity: "note" },
])("findings that differ in %o are told apart", (fields) => {
  expect(markdown(aReview({ findings: [about("a"), about("b", fields)] }))).not.toContain("The same for");
});

test("a warning stands above the tables, unless a change is dangerous", () => {
  const text = (risk) => markdown(aReview({ risk, changes: [aChange({ risk })], findings: [aFinding()] }));
  expect(text("medium")).toMatch(/Warning[^]*\| Risk/);
  expect(text("high")).toMatch(/\| Risk[^]*Warning/);
});

test("the lead names the other agents that get the same", () => {
  const [before, after] = [[], ["delete_d"]].map((names) => [using("a", names), using("b", names)]);
  const result = reviewed([...before, using("c", [])], [...after, using("c", ["delete_e"])]);
  expect(lead(result)[0]).toMatch(/^`a` can now call `delete_d`.* The same goes for `b`\.$/);
});

test("prompt edits of one size are not called the same", () => {
  const saying = (suffix) => ["a", "b"].map((name) => agent(name, { systemMessage: name + suffix }));
  expect(lead(reviewed(saying(""), saying("!")))[0]).toBe(
    "`a` has a changed prompt (1 line added, 1 removed).",
  );
});

test("the lead of a chart bump names the release and the agents that it breaks", () => {
  const summary = "The kagent chart goes from `0.10.0` to `1.0.1`.";
  const changes = [aChange({ kind: "chart-version-changed", subject: null, risk: "low", summary })];
  const of = (...findings) => lead(aReview({ verdict: "fail", risk: "low", changes, findings }));
  const [a, b] = ["a", "b"].map((name) => about(name, { severity: "error" }));
  expect(of(a, b).slice(0, 2)).toEqual([
    "`a` hides a header. 2 agents have new errors: `a` and `b`.",
    summary,
  ]);
  expect(of(a)[0]).toBe("`a` hides a header.");
  expect(of({ ...a, message: "It is not served." })[0]).toContain("1 agent has new errors: `a`.");
  expect(lead(aReview({ risk: "low", changes })).filter((line) => line === summary)).toHaveLength(1);
});

test("new agents that nothing deploys are counted, and do not make `default` a name", () => {
  const changes = ["default", "not deployed"].map((name, index) =>
    aChange({ kind: "agent-added", subject: `Agent/agents/a${index}`, environments: [name] }),
  );
  const findings = [aFinding({ rule: "not-deployed", environments: ["not deployed"] })];
  const text = markdown(aReview({ changes, findings }));
  expect(text).toContain("2 new agents (1 not deployed): `a0` and `a1`.");
  expect(text).toContain("(not-deployed)");
  expect(text).not.toContain("`default`");
});

const described = (description) => {
  const plain = agent("a");
  return [{ ...plain, spec: { ...plain.spec, description } }];
};

test("an edit past the end of a long quote is shown as a diff", () => {
  const start = "A long line of text.\n".repeat(20);
  const text = markdown(reviewed(described(`${start}old`), described(`${start}new`)));
  expect(text).toContain("| earlier text | 1 line added, 1 removed |");
  expect(text).toContain("-old\n+new");
});

test("a folded field keeps its agent's caption, and its line breaks are readable", () => {
  const text = markdown(reviewed(described("One"), described("One\nTwo")));
  expect(text).toContain("**`team/a`** (Declarative)");
  expect(text).toContain("`One↵Two`");
});

test("the diff of a long field hides its credentials", () => {
  const start = "A long line of text.\n".repeat(20);
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const result = reviewed(described(`${start}old`), described(`${start}new ${secret}`));
  expect(markdown(result)).toContain("+new ");
  expect(markdown(result) + renderJson(result)).not.toContain(secret);
});
