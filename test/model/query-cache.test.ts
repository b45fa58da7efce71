import { expect, test } from "vitest";
import { EVERYTHING, QueryCache } from "../../src/model/query-cache.js";

/** `total` reads its inputs only through `double`. */
function sums(inputs) {
  const queries = new QueryCache();
  const computed = [];
  const double = queries.memoize("double", (name) => {
    queries.read(name);
    computed.push(name);
    return 2 * inputs[name];
  });
  const total = queries.memoize("total", (names) =>
    names.split("+").reduce((sum, name) => sum + double(name), 0),
  );
  return { queries, computed, double, total };
}

test.each(["borrow", "inherit"])("after %s, only what read a changed input is worked out again", (method) => {
  const before = sums({ a: 1, b: 2, c: 3 });
  expect([before.total("a+b"), before.total("b+c")]).toEqual([6, 10]);
  const after = sums({ a: 1, b: 2, c: 30 });
  after.queries[method](before.queries, new Set(["c"]));
  expect([after.total("a+b"), after.total("b+c")]).toEqual([6, 64]);
  expect(after.computed).toEqual(["c"]);
  expect(before.total("b+c")).toBe(10);
});

test("a result that read very many inputs still follows the last of them", () => {
  const inputs = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`n${index}`, 1]));
  const all = Object.keys(inputs).join("+");
  const before = sums(inputs);
  expect(before.total(all)).toBe(1000);
  const after = sums({ ...inputs, n499: 2 });
  after.queries.borrow(before.queries, new Set(["n499"]));
  expect(after.total(all)).toBe(1002);
});

test("what read everything is lost by any change, and by nothing less", () => {
  const [before, same, changed] = [new QueryCache(), new QueryCache(), new QueryCache()];
  const count = (queries, value) => queries.remember("count", "", () => (queries.read(EVERYTHING), value));
  count(before, 1);
  same.borrow(before, new Set());
  changed.borrow(before, new Set(["new"]));
  expect([count(same, 2), count(changed, 2)]).toEqual([1, 2]);
});
