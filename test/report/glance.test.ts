import { expect, test } from "vitest";
import { review } from "../../src/index.js";
import { listAgents } from "../../src/queries/agents.js";
import { renderJson } from "../../src/report/json.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { describeChange } from "../../src/describe/change.js";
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
  expect(lead(result).slice(0, 2)).toEqual(["A header is hidden.", "`hr` can now call `submit`."]);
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
  expect(markdown(aReview({ findings: times(3, () => aFinding()) })).match(/Remove one/g)).toHaveLength(1);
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
