import fc from "fast-check";
import { expect, test } from "vitest";
import { compareRisk } from "../../src/model/risk.js";
import { listAgents } from "../../src/queries/agents.js";
import { fuzzRuns, leafPaths, objects, SERVERS, TOOL_NAMES, withValue } from "../support/arbitrary.js";
import { diff, newRules, NOW, subAgent, tools, tree } from "../support/manifests.js";

test("a tree against itself has no changes", () => {
  fc.assert(
    fc.property(objects, (all) => {
      expect(diff(all, all)).toMatchObject({ changes: [], verdict: "pass" });
    }),
    fuzzRuns(20),
  );
});

const SETS = ["tools", "toolNames", "requireApproval", "allowedHeaders", "env"];

function reordered(value, key = "") {
  if (Array.isArray(value))
    return (SETS.includes(key) ? value.toReversed() : value).map((item) => reordered(item));
  return typeof value === "object"
    ? Object.fromEntries(
        Object.entries(value)
          .reverse()
          .map(([name, item]) => [name, reordered(item, name)]),
      )
    : value;
}

test("moving and reformatting files, and reordering sets, changes nothing", () => {
  fc.assert(
    fc.property(objects, (all) => {
      const scattered = Object.fromEntries(
        all.map((each, index) => [`moved/${index % 3}/${99 - index}.json`, JSON.stringify(reordered(each))]),
      );
      const result = diff(all, scattered);
      expect([result.changes, newRules(result)]).toEqual([[], []]);
    }),
    fuzzRuns(20),
  );
});

test("every edit of a value in a spec yields a change", () => {
  const other = (value) =>
    typeof value === "boolean" ? !value : typeof value === "number" ? value + 1 : `${value}x`;
  fc.assert(
    fc.property(objects, (all) => {
      for (const path of leafPaths(all).filter(([, key]) => key === "spec")) {
        expect(diff(all, withValue(all, path, other)).changes, path.join(".")).not.toEqual([]);
      }
    }),
    fuzzRuns(1),
  );
});

const step = fc.record({
  agent: fc.nat(2),
  server: fc.constantFrom(...SERVERS),
  tool: fc.constantFrom(...TOOL_NAMES),
  act: fc.constantFrom("list", "gate", "list and gate", "entry", "delegate", "rename", "empty"),
});

const toggled = (list, name) =>
  list.includes(name) ? list.filter((each) => each !== name) : [...list, name];

/** Switches one thing on or off. */
function after(all, { agent, server, tool, act }) {
  const copy = structuredClone(all);
  const { declarative } = copy[agent].spec;
  const entry = declarative.tools.find(({ mcpServer }) => mcpServer?.name === server)?.mcpServer;
  if (act === "rename")
    copy[agent].metadata.name = copy[agent].metadata.name.replace(/^(.*?)(-b)?$/, (_, name, b) =>
      b ? name : `${name}-b`,
    );
  else if (act === "delegate")
    declarative.tools.push(subAgent(["one", "two", "three"][(agent + 1 + (tool.length % 2)) % 3]));
  else if (!entry)
    declarative.tools.push(tools(server, [tool], { requireApproval: act.includes("gate") ? [tool] : [] }));
  else if (act === "entry")
    declarative.tools = declarative.tools.filter(({ mcpServer }) => mcpServer !== entry);
  else if (act === "empty") entry.toolNames = [];
  else {
    if (act.includes("list")) entry.toolNames = toggled(entry.toolNames, tool);
    if (act.includes("gate")) entry.requireApproval = toggled(entry.requireApproval, tool);
    entry.requireApproval = entry.requireApproval.filter((name) => entry.toolNames.includes(name));
  }
  return copy;
}

test("for tools and gates, swapping the sides swaps wider and narrower", () => {
  const items = (base, head, direction) =>
    diff(base, head)
      .changes.filter((change) => /^(tool|approval)/.test(change.kind) && change.direction === direction)
      .map(({ subject, item }) => `${subject} ${item}`)
      .sort();
  fc.assert(
    fc.property(
      objects,
      step.filter(({ act }) => /list|gate$|entry/.test(act) && act !== "delegate"),
      (base, edit) => {
        const head = after(base, edit);
        expect(items(base, head, "wider")).toEqual(items(head, base, "narrower"));
        expect(items(base, head, "narrower")).toEqual(items(head, base, "wider"));
      },
    ),
    fuzzRuns(20),
  );
});

test("small-steps: no series of steps below high ends in a new ungated tool that is not read", () => {
  // An agent keeps its place in the list through a rename. All tools of a server stands for each of them.
  const unasked = (all) => {
    const { agents } = listAgents({ tree: tree(all), now: NOW });
    return all.slice(0, 3).flatMap(({ metadata }, index) => {
      const held = agents
        .find(({ subject }) => subject.endsWith(`/${metadata.name}`))
        .tools.filter(({ server }) => server);
      const gates = (tool) =>
        held.filter(({ gated, via }) => gated && via.at(-1) === tool.via.at(-1)).map(({ name }) => name);
      return held
        .filter((tool) => !tool.gated && tool.class !== "read")
        .flatMap((tool) =>
          (tool.name === "*"
            ? TOOL_NAMES.slice(2).filter((name) => !gates(tool).includes(name))
            : [tool.name]
          ).map((name) => `${index} ${tool.server} ${name}`),
        );
    });
  };
  fc.assert(
    fc.property(objects, fc.array(step, { minLength: 4, maxLength: 8 }), (start, steps) => {
      const end = steps.reduce(
        (all, edit) => (compareRisk(diff(all, after(all, edit)).risk, "high") < 0 ? after(all, edit) : all),
        start,
      );
      expect(unasked(start)).toEqual(expect.arrayContaining(unasked(end)));
    }),
    fuzzRuns(20),
  );
});
