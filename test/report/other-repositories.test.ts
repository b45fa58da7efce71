import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/report/markdown.js";
import { renderText } from "../../src/report/text.js";
import { basics, server, shared, together, user } from "../support/linked.js";
import { agent, remote, tools } from "../support/manifests.js";
import { underPolicy } from "../support/policy.js";

const sales = (...names) => ({
  "sales.yaml": [user("sales/sales", shared("crm", names)), ...basics("sales")],
});
const crm = { "crm.yaml": server("crm") };
const markdownOf = (result) => renderMarkdown(result, { maxBytes: 60_000 });
const shown = (result) => [renderText(result, { colour: false }), markdownOf(result)];
const helper = (...names) => [remote("crm"), agent("helper", { tools: [tools("crm", names)] })];

test("a finding in a private repository has words for a place", () => {
  const head = { "crm.yaml": server("wiki") };
  const [text, markdown] = shown(together("platform", crm, head, { sales: sales("get_contact") }, ["sales"]));
  expect(text).toContain("--> a private repository\n");
  expect(markdown).toContain("Error** in a private repository (reference-deleted)");
});

test.each([
  [[], "--> acme/sales\n", "**`acme/sales`**\n"],
  [["sales"], "--> a private repository\n", "**In a private repository**\n"],
])("a repository that cannot be read has no file or line (hidden: %o)", (hidden, arrow, title) => {
  const head = { "crm.yaml": server("crm", { description: "Customers" }) };
  const [text, markdown] = shown(together("platform", crm, head, { sales: null }, hidden));
  expect(text).toContain(arrow);
  expect(markdown).toContain(title);
  expect(text + markdown).not.toMatch(/:\.|`\.`/);
});

test("a rule of a private policy that cannot be evaluated does not name its repository", () => {
  const rule = { title: "Owned", each: "change", when: 'agent.labels.owner == "x"', risk: "high" };
  const reviewed = (isPrivate) =>
    underPolicy(helper("get_a"), helper("get_a", "get_b"), {}, undefined, {
      rules: { owned: rule },
      private: isPrivate,
    });
  expect(JSON.stringify(reviewed(false))).toContain("agent-policy");
  expect(JSON.stringify(reviewed(true))).not.toContain("agent-policy");
  expect(reviewed(true).findings).toMatchObject([{ rule: "rule-failed", state: "new" }]);
});

test("the first lines say a forbidden change once", () => {
  const policy = { rules: { "ungated-exec-tool": "error" } };
  const [, lead] = markdownOf(underPolicy(helper("get_a"), helper("get_a", "shell"), policy)).split("\n\n");
  expect(lead.match(/can now call/g)).toHaveLength(1);
});
