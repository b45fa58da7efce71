import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { editedAgents } from "../../src/kagent/bystanders.js";
import { plainLineFinder, readPlainYaml } from "../../src/manifests/plain-yaml.js";
import { QueryCache } from "../../src/model/query-cache.js";
import { withShortcuts } from "../../src/policy/shortcut.js";
import { newCache } from "../../src/review/cache.js";
import { review } from "../../src/review/review.js";
import { fuzzRuns } from "../support/arbitrary.js";
import { agent, NOW, PLATFORM, rows, SETTINGS, subAgent, tools, tree, yaml } from "../support/manifests.js";
import { edit, filesOf, VERSIONS, world } from "../support/worlds.js";

vi.mock("../../src/kagent/bystanders.js", { spy: true });
vi.mock("../../src/manifests/plain-yaml.js", { spy: true });
vi.mock("../../src/policy/shortcut.js", { spy: true });

/** Only the general parser ever fills it. */
const { parsed } = newCache();

/** Both trees parsed by the general parser, and every object analysed on both sides. */
function plainReview(base, head) {
  const spies = [
    vi.mocked(editedAgents).mockReturnValue(undefined),
    vi.mocked(readPlainYaml).mockReturnValue(undefined),
    vi.mocked(plainLineFinder).mockReturnValue(() => undefined),
    vi.mocked(withShortcuts).mockImplementation((expression) => expression),
  ];
  const borrow = vi.spyOn(QueryCache.prototype, "borrow").mockReturnValue();
  try {
    return review({ base, head, now: NOW, cache: { ...newCache(), parsed } });
  } finally {
    for (const spy of spies) spy.mockReset();
    borrow.mockRestore();
  }
}

const newsOf = (result) => ({
  ...result,
  findings: result.findings.filter(({ state }) => state !== "existing"),
});

function expectSame(base, head, cache) {
  const plain = plainReview(base, head);
  expect(review({ base, head, now: NOW, cache })).toEqual(plain);
  expect(review({ base, head, now: NOW, existing: false })).toEqual(newsOf(plain));
}

const OWN_FILES = [
  {},
  { [SETTINGS]: 'trustedHosts: ["*.example.net"]\ntools: { "*": { set_b: read } }\n' },
  {
    ".github/kagent-review/rules/few-tools.yaml": yaml({
      title: "Few tools",
      each: "agent",
      when: "agent.tools.size() > 2",
      severity: "error",
    }),
    ".github/kagent-review/rules/inside.yaml": yaml({
      title: "Inside",
      each: "tool",
      when: "tool.outside",
      severity: "warning",
    }),
  },
];

test("no short cut changes a review: at first, on the next push, or once the base has moved", () => {
  const own = fc.constantFrom(...OWN_FILES);
  fc.assert(
    fc.property(world, edit, edit, edit, own, own, (start, first, second, moved, before, after) => {
      const cache = newCache();
      const base = tree(filesOf(start), before);
      expectSame(base, tree(filesOf({ ...start, ...first }), before), cache);
      expectSame(base, tree(filesOf({ ...start, ...first, ...second }), before), cache);
      const later = { ...start, ...moved };
      expectSame(tree(filesOf(later), after), tree(filesOf({ ...later, ...first }), after), cache);
    }),
    fuzzRuns(10),
  );
});

test("nor when a saved tool list is edited, alone or with an agent", () => {
  const hints = fc.constantFrom({}, { readOnlyHint: true }, { destructiveHint: true });
  const listed = fc.record({
    name: fc.constantFrom("get_a", "set_b", "run_shell"),
    description: fc.constantFrom("One.", "Other."),
    annotations: hints,
  });
  const list = fc
    .option(fc.uniqueArray(listed, { selector: ({ name }) => name }))
    .map((tools) =>
      tools ? { ".github/kagent-review/tools/team/crm.json": JSON.stringify({ tools }) } : {},
    );
  const users = [
    agent("all", { tools: [tools("crm")] }),
    agent("some", { tools: [tools("crm", ["get_a"])] }),
  ];
  const other = fc.constantFrom([], [agent("other", { tools: [tools("crm", ["set_b"])] })]);
  fc.assert(
    fc.property(list, list, list, other, (first, second, third, more) => {
      const cache = newCache();
      expectSame(tree(users, first), tree([...users, ...more], second), cache);
      expectSame(tree(users, second), tree([...users, ...more], third), cache);
    }),
    fuzzRuns(15),
  );
});

// With several edits at once, a wide one would hide what a narrow one fails to reach.
test("nor for any one edit of one file", () => {
  fc.assert(
    fc.property(world, (start) => {
      const cache = newCache();
      const base = tree(filesOf(start));
      for (const [name, versions] of Object.entries(VERSIONS)) {
        for (const chosen of [null, ...versions.map((_, version) => ({ version, spelling: 0 }))])
          expectSame(base, tree(filesOf({ ...start, [name]: chosen })), cache);
      }
    }),
    { ...fuzzRuns(1), endOnFailure: true },
  );
});

test("nor when another environment gains what an untouched agent lacks", () => {
  const settings = {
    [SETTINGS]: 'environments: { dev: { paths: ["dev/**"] }, prod: { paths: ["prod/**"] } }\n',
  };
  const files = { "dev/a.yaml": agent("a"), "prod/b.yaml": agent("b", { tools: [subAgent("new")] }) };
  expectSame(tree(files, settings), tree({ ...files, "dev/new.yaml": agent("new") }, settings), newCache());
});

test("nor when a parent stops sending the header that an untouched sub-agent passes on", () => {
  const files = (headersFrom) => ({
    "child.yaml": agent("child", { tools: [tools("crm", ["get_a"], { allowedHeaders: ["X-Tenant"] })] }),
    "parent.yaml": agent("parent", { tools: [subAgent("child", {}, { headersFrom })] }),
  });
  expectSame(tree(files([{ name: "X-Tenant", value: "a" }])), tree(files([])), newCache());
});

test("nor when a loop closes far below an untouched agent", () => {
  const chain = (...last) => ({
    "low.yaml": agent("low", { tools: last.map((name) => subAgent(name)) }),
    "middle.yaml": agent("middle", { tools: [subAgent("low")] }),
    "top.yaml": agent("top", { tools: [subAgent("middle")] }),
    "upper.yaml": agent("upper", { tools: [subAgent("top")] }),
  });
  expectSame(tree(chain()), tree(chain("low")), newCache());
});

test.each(["Agent", "SandboxAgent"])(
  "nor for an untouched %s that has its tools from a sub-agent",
  (kind) => {
    const files = (names) => ({
      "child.yaml": agent("child", { tools: [tools("crm", ["get_a", "get_b", "get_c"])] }),
      "other.yaml": agent("other", { tools: [tools("crm", names)] }),
      "parent.yaml": { ...agent("parent", { tools: [subAgent("child")] }), kind },
      "platform.yaml": PLATFORM,
    });
    const [base, head] = [["get_a"], ["get_b"]].map((names) => tree(files(names), OWN_FILES[2]));
    expectSame(base, head, newCache());
    expect(review({ base, head, now: NOW }).findings).toContainEqual(
      expect.objectContaining({ rule: "few-tools", subject: `${kind}/team/parent`, state: "existing" }),
    );
  },
);

test("each file is parsed once, whichever sides and pushes have it", () => {
  const files = (names) => ({
    "a.yaml": agent("a", { tools: [tools("crm", names)] }),
    "b.yaml": agent("b"),
    "platform.yaml": PLATFORM,
  });
  const cache = newCache();
  const parses = (head) => {
    vi.mocked(readPlainYaml).mockClear();
    const result = review({
      base: tree(files(["get_a", "get_b"])),
      head: tree(head),
      now: NOW,
      existing: false,
      cache,
    });
    return [rows(result), vi.mocked(readPlainYaml).mock.calls.length];
  };
  expect(parses({ ...files(["get_a", "get_b"]), "README.md": "Agents" })).toEqual([[], 3]);
  expect(parses(files(["get_a"]))).toEqual([["low tool-removed get_b"], 1]);
});
