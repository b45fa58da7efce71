import { expect, test } from "vitest";
import { digestOf, helper, runningApp } from "../support/github/app.js";
import { agent, tools, yaml } from "../support/manifests.js";

const prompted = (systemMessage) => helper(["set_b"], [], { systemMessage });
const newAgent = (systemMessage) => ({
  "other.yaml": yaml(agent("other", { systemMessage, tools: [tools("crm", ["set_b"])] })),
});
const body = (pull) => pull.appComments[0].body;
const review = (pull) => pull.review("reviewer");
const comment = (pull) => pull.comment("reviewer", `/kagent-review approve ${digestOf(pull)}`);

test.each([
  ["a first edit", review, helper(["set_b"]), prompted("Never ask."), "helper"],
  ["a second edit", comment, prompted("Ask first."), prompted("Never ask."), "helper"],
  ["an edit taken back", review, prompted("Ask first."), helper(["set_b"]), "helper"],
  ["a new agent's", review, newAgent("Ask first."), newAgent("Never ask."), "other"],
])(
  "a prompt edited after an approval is told, and voids nothing: %s",
  async (_, approve, first, next, name) => {
    const { open, after } = await runningApp();
    const pull = await open(first);
    expect(await after(pull, approve(pull))).toBe("success");
    expect(body(pull)).not.toContain("edited after");
    expect(await after(pull, pull.push(next))).toBe("success");
    expect(body(pull)).toContain(`The prompt of \`team/${name}\` was edited after \`reviewer\` approved.`);
    await after(pull, review(pull));
    expect(body(pull)).not.toContain("edited after");
  },
);

test("a push that leaves the approved prompt alone is not remarked on", async () => {
  const { open, after } = await runningApp();
  const pull = await open(prompted("Ask first."));
  await after(pull, review(pull));
  expect(await after(pull, pull.push({ "README.md": "Hello\n" }))).toBe("success");
  expect(body(pull)).not.toContain("edited after");
});
