import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { newCache } from "../../src/review/cache.js";
import { changedKeys } from "../../src/review/linked-changes.js";
import { fuzzRuns } from "../support/arbitrary.js";
import { basics, server, shared, tenant, together, user } from "../support/linked.js";
import { agent, configMap, namespace, remote, service, subAgent, tree } from "../support/manifests.js";

const skipping = vi.hoisted(() => ({ isOff: false, mounted: [] }));
vi.mock("../../src/review/linked/bearing.js", async (original) => {
  const real = await original();
  const bearingOn = (links, ...rest) => {
    const bearing = real.bearingOn(links, ...rest);
    skipping.mounted = bearing.mounts.map(({ name }) => name);
    return skipping.isOff ? { ...bearing, mounts: [...links.readable.values()] } : bearing;
  };
  return { ...real, bearingOn };
});

const pick = fc.constantFrom;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: "", freq: 3 });
const OPEN = { allowedNamespaces: { from: "All" } };

/** `mark` goes into every name and value that only this repository has. */
function team(name, mark = "") {
  const own = name + mark;
  const entry = fc.oneof(
    fc
      .tuple(pick("crm", "wiki", "crn"), pick(["get_a"], [`delete_${own}`], undefined))
      .map(([to, names]) => shared(to, names)),
    pick("a", "b", "c-zq").map((other) => subAgent("bot", { namespace: other })),
    pick(
      shared("local", ["get_a"], { namespace: "b" }),
      shared("local", ["get_a"], { namespace: undefined }),
    ),
  );
  const bot = (id) =>
    fc
      .tuple(
        fc.uniqueArray(entry, { maxLength: 2, selector: (each) => JSON.stringify(each).slice(0, 48) }),
        pick("Be brief.", `Be ${own}.`),
      )
      .map(([entries, systemMessage]) => agent(`${own}/${id}`, { tools: entries, systemMessage }, OPEN));
  return fc.record({
    [`agents/${own}-basics.yaml`]: pick(basics(own)),
    [`agents/${own}-bot.yaml`]: maybe(bot("bot")),
    [`agents/${own}-aide.yaml`]: maybe(bot(`aide${mark}`)),
    [`agents/${own}-local.yaml`]: maybe(
      pick(`http://local.${own}.svc/mcp`, `https://${own}.example.net/mcp`, "http://gate.b/mcp").map((url) =>
        remote(`${own}/local`, { url, ...OPEN }),
      ),
    ),
    [`agents/${own}-more.yaml`]: pick(
      "",
      "",
      namespace(own, { tier: "gold" }),
      configMap(`${own}/notes`, { a: own }),
      server("wiki", { description: own }),
    ),
  });
}

function platform(mark = "") {
  const spec = pick(
    {},
    { url: `https://crm${mark}.example.net/mcp` },
    { allowedNamespaces: undefined },
    { allowedNamespaces: { from: "Selector", selector: { matchLabels: { tier: "gold" } } } },
  );
  return fc.record({
    [`crm${mark}.yaml`]: maybe(spec.map((each) => server("crm", each))),
    [`wiki${mark}.yaml`]: maybe(spec.map((each) => server("wiki", each))),
    [`backend${mark}.yaml`]: maybe(pick(80, 81).map((port) => service("mcp/crm", { ports: [{ port }] }))),
    [`clusters/prod${mark}/a.yaml`]: pick(
      "",
      "",
      ...[{}, { targetNamespace: `moved${mark}` }].map((each) =>
        tenant("a", "https://github.com/acme/a", each),
      ),
    ),
    [`clusters/prod${mark}/b.yaml`]: pick(
      "",
      "",
      ...[{}, { targetNamespace: "a" }].map((each) => tenant("b", "https://github.com/acme/b", each)),
    ),
  });
}

/** One file, as another draw has it. */
const editOf = (files) =>
  fc.tuple(files, fc.nat()).map(([all, index]) => Object.fromEntries([Object.entries(all)[index % 5]]));
const REPOSITORIES = { platform: platform(), a: team("a"), b: team("b"), c: team("c", "-zq") };
const pullIn = (repositories, ...names) =>
  pick(...names).chain((name) =>
    fc.record({ name: pick(name), world: fc.record(repositories), edit: editOf(repositories[name]) }),
  );

function reviewOf({ name, world, edit }, hidden?) {
  const { [name]: base, ...others } = world;
  return { ...together(name, base, edit, others, hidden) };
}
const withoutReads = (review) => ({ ...review, reads: undefined });

test("leaving repositories out changes no review", () => {
  let skipped = 0;
  fc.assert(
    fc.property(pullIn(REPOSITORIES, "a", "platform"), (pull) => {
      skipping.isOff = false;
      const quick = reviewOf(pull);
      skipped += 3 - skipping.mounted.length;
      skipping.isOff = true;
      const whole = reviewOf(pull);
      skipping.isOff = false;
      expect(withoutReads(quick)).toEqual(withoutReads(whole));
    }),
    fuzzRuns(25),
  );
  expect(skipped).toBeGreaterThan(5);
});

const hits = (review, name, before, after) => {
  const keys = changedKeys(`acme/${name}`, tree(before), tree({ ...before, ...after }), newCache());
  return keys === "everything" || keys.some((key) => review.reads.includes(key));
};

test("a push that shares no key with a review does not alter it", () => {
  const push = pick("platform", "b", "c").chain((to) =>
    fc.record({ to: pick(to), files: editOf(REPOSITORIES[to]) }),
  );
  let spared = 0;
  fc.assert(
    fc.property(pullIn(REPOSITORIES, "a", "platform"), push, (pull, { to, files }) => {
      fc.pre(to !== pull.name);
      const before = reviewOf(pull);
      if (hits(before, to, pull.world[to], files)) return;
      spared += 1;
      const after = reviewOf({ ...pull, world: { ...pull.world, [to]: { ...pull.world[to], ...files } } });
      expect(withoutReads(after)).toEqual(withoutReads(before));
    }),
    fuzzRuns(30),
  );
  expect(spared).toBeGreaterThan(5);
});

test("a platform's push hits only the teams that use what it edits", () => {
  const files = (crm) => ({
    "all.yaml": [server("crm", crm), server("wiki"), ...basics("a"), ...basics("b")],
    "clusters/prod/teams.yaml": ["a", "b"].flatMap((name) => tenant(name, `https://github.com/acme/${name}`)),
  });
  const teams = {
    a: { "agents/bot.yaml": user("a/bot", shared("crm")) },
    b: { "agents/bot.yaml": user("b/bot", shared("wiki")) },
  };
  const world = { platform: files(), ...teams };
  const reviews = ["a", "b"].map((name) => reviewOf({ name, world, edit: {} }));
  const hit = (name, push) => reviews.map((review) => hits(review, name, world[name], push));
  expect(skipping.mounted).toEqual(["acme/platform"]);
  expect(hit("platform", files({ url: "https://crm.example.net" }))).toEqual([true, false]);
  expect(hit("platform", { "README.md": "Hello" })).toEqual([false, false]);
  expect(hit("b", { "agents/bot.yaml": user("b/bot", shared("crm")) })[0]).toBe(false);
});

const outcome = ({ verdict, risk, digest, approvals }) => [
  verdict,
  risk,
  digest,
  approvals.map(({ count, from, fingerprints }) => [count, from, fingerprints]),
];

test("a private repository leaves no word in a review, and takes nothing from its verdict", () => {
  const repositories = {
    platform: platform(),
    "fleet-xk": platform("-xk"),
    a: team("a"),
    "b-xk": team("b", "-xk"),
  };
  let leaks = 0;
  fc.assert(
    fc.property(pullIn(repositories, "a", "platform"), fc.boolean(), (pull, isUnreadable) => {
      const all = { ...pull, world: { ...pull.world, ...(isUnreadable && { "gone-xk": null }) } };
      const [open, closed] = [reviewOf(all), reviewOf(all, ["fleet-xk", "b-xk", "gone-xk"])];
      if (JSON.stringify(withoutReads(open)).includes("-xk")) leaks += 1;
      expect(JSON.stringify(withoutReads(closed))).not.toMatch(/-xk|@@acme/);
      expect(outcome(closed)).toEqual(outcome(open));
    }),
    fuzzRuns(30),
  );
  expect(leaks).toBeGreaterThan(5);
});

test("the reader is told how many agents break there", () => {
  const bots = {
    "bots.yaml": [...basics("b"), ...["x", "y", "z"].map((name) => user(`b/${name}`, shared("crm")))],
  };
  const { verdict, findings } = together(
    "platform",
    { "crm.yaml": server("crm") },
    { "crm.yaml": "" },
    { b: bots },
    ["b"],
  );
  expect([verdict, findings[0].message]).toEqual([
    "fail",
    expect.stringContaining("3 agents in private repositories break"),
  ]);
});
