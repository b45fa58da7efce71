import fc from "fast-check";
import { expect, test } from "vitest";
import { compareObjects, comparisonOf } from "../../src/compare/compare.js";
import { installationChanges } from "../../src/compare/installation.js";
import { orderOf } from "../../src/compare/order.js";
import { inventoriesOf } from "../../src/kagent/inventory.js";
import { grantKey } from "../../src/model/capability.js";
import { indexInventory } from "../../src/model/inventory-index.js";
import { settingKey } from "../../src/model/setting.js";
import { withoutGroup } from "../../src/model/subject.js";
import { toolKey } from "../../src/model/tool.js";
import { baseConfigsOf } from "../../src/review/base-config.js";
import { newCache } from "../../src/review/cache.js";
import { modelTrees } from "../../src/review/models.js";
import { fuzzRuns } from "../support/arbitrary.js";
import { NOW, SETTINGS, tree } from "../support/manifests.js";
import { edit, VERSIONS, world } from "../support/worlds.js";

const ONE_ENVIRONMENT = { [SETTINGS]: 'environments: { all: { paths: ["**"] } }\n' };
const METADATA = [
  () => ({ labels: { tier: "gold" } }),
  () => ({ labels: { app: "api" } }),
  () => ({ annotations: { "kagent.dev/mcp-service-path": "/admin" } }),
  () => ({ annotations: { note: "a" } }),
  () => ({ namespace: "other" }),
  ({ name }) => ({ name: `${name}-moved` }),
];
const NAMES = Object.keys(VERSIONS).filter((name) => !/^(copy|notes)/.test(name));
const marks = fc
  .array(fc.tuple(fc.constantFrom(...NAMES), fc.constantFrom(...METADATA)), { maxLength: 3 })
  .map(Object.fromEntries);

function treeOf(choices, marked = {}) {
  const files = NAMES.filter((name) => choices[name]).map((name) => {
    const manifest = VERSIONS[name][choices[name].version];
    return [
      `${name}.yaml`,
      JSON.stringify({
        ...manifest,
        metadata: { ...manifest.metadata, ...marked[name]?.(manifest.metadata) },
      }),
    ];
  });
  return tree(Object.fromEntries(files), ONE_ENVIRONMENT);
}

/** The two share no result, so that nothing is equal merely by being the same object. */
function inventories(base, head) {
  const cache = newCache();
  const trees = modelTrees(base, head, baseConfigsOf(base, {}, NOW, cache).own, { cache });
  expect(trees.head.environments).toHaveLength(1);
  return inventoriesOf(trees.base.environments[0].model, trees.head.environments[0].model).map(
    ({ objects, installation }) => ({ objects, installation }),
  );
}

/** Two Inventories that differ in a few objects of any kind, in their content or their metadata. */
const pair = fc
  .tuple(world, edit, marks)
  .map(([start, edited, marked]) => [treeOf(start), treeOf({ ...start, ...edited }, marked)]);

function changes(base, head) {
  const comparison = comparisonOf(indexInventory(base), indexInventory(head));
  return [...compareObjects(comparison), ...installationChanges(comparison)];
}

const throughJson = (value) => JSON.parse(JSON.stringify(value));

test("an Inventory survives a JSON round trip, and gives the same changes after it", () => {
  let compared = 0;
  fc.assert(
    fc.property(pair, (trees) => {
      const sides = inventories(...trees);
      expect(throughJson(sides)).toEqual(sides);
      const found = changes(...sides);
      expect(changes(...throughJson(sides))).toEqual(found);
      compared += found.length;
    }),
    fuzzRuns(15),
  );
  expect(compared).toBeGreaterThan(0);
});

test("an Inventory against itself gives no change", () => {
  fc.assert(
    fc.property(world, marks, (choices, marked) => {
      const [one, again] = inventories(treeOf(choices, marked), treeOf(choices, marked));
      expect(changes(one, again)).toEqual([]);
      expect(changes(one, throughJson(one))).toEqual([]);
    }),
    fuzzRuns(15),
  );
});

test("swapping two states of a capability swaps wider and narrower", () => {
  const SWAPPED = { same: "same", wider: "narrower", narrower: "wider", unordered: "unordered" };
  const keyOf = (each) =>
    each.kind === "tool"
      ? toolKey(each)
      : each.kind === "unread"
        ? ""
        : each.kind === "setting"
          ? settingKey(each)
          : grantKey(each);
  const states = new Map();
  for (const trees of fc.sample(pair, fuzzRuns(40))) {
    for (const each of inventories(...trees).flatMap(({ objects }) =>
      objects.flatMap((o) => o.capabilities),
    )) {
      const key = `${each.kind} ${keyOf(each)}`;
      states.set(key, (states.get(key) ?? new Map()).set(JSON.stringify(each), each));
    }
  }
  const seen = new Set();
  for (const [key, known] of states) {
    const all = [...known.values()].slice(0, 20);
    for (const before of all) {
      expect(orderOf(before, throughJson(before)), key).toBe("same");
      const orders = all.map((after) => orderOf(before, after));
      expect(
        all.map((after) => SWAPPED[orderOf(after, before)]),
        key,
      ).toEqual(orders);
      for (const order of orders) seen.add(order);
    }
  }
  expect([...seen].sort()).toEqual(Object.keys(SWAPPED).sort());
});

// What has no order is wider both ways, so a widening need not come back as a narrowing.
// A rename may be recognised one way only, and is then a removal and a creation the other way.
test("whatever narrows an object widens it when the sides are swapped", () => {
  let narrowings = 0;
  function expectWider(there, back) {
    const formerNames = new Map(there.changes.map(({ subject, former }) => [former && subject, former]));
    const widened = back.changes
      .filter(({ direction, kind }) => direction === "wider" || kind === "renamed")
      .map(({ subject }) => subject);
    const { agentsAbove } = indexInventory(back.head);
    for (const { subject, kind, item, direction } of there.changes) {
      // A Service that no agent reaches gives none of them anything.
      const isUnused = subject.startsWith("Service/") && agentsAbove(subject).length === 0;
      // A template, Harness or policy widens the agents that use it, never itself.
      const isPart = /:(AgentTemplate|Harness|EgressPolicy)\//.test(subject);
      // Beside its namesake of the other generation, an object comes back as an edit of that one.
      const hasNamesake = there.head.objects.some(
        (each) => each.subject !== subject && withoutGroup(each.subject) === withoutGroup(subject),
      );
      if (direction !== "narrower" || isUnused || isPart || hasNamesake) continue;
      narrowings += 1;
      expect(
        widened,
        `${kind} ${item}; swapped: ${back.changes.map((each) => `${each.subject} ${each.kind} ${each.direction}`)}`,
      ).toContain(formerNames.get(subject) ?? subject);
    }
  }
  fc.assert(
    fc.property(pair, (trees) => {
      const [forward, backward] = [trees, trees.toReversed()].map((sides) => {
        const [base, head] = inventories(...sides);
        return { head, changes: changes(base, head) };
      });
      expectWider(forward, backward);
      expectWider(backward, forward);
    }),
    { ...fuzzRuns(40), endOnFailure: true },
  );
  expect(narrowings).toBeGreaterThan(0);
});
