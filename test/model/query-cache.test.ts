import { expect, test } from "vitest";
import { query, QueryCache } from "../../src/model/query-cache.js";

const SOURCE = {};
const sums = (inputs) => ({ queries: new QueryCache(), inputs, computed: [] });
const double = query(({ queries, inputs, computed }, name) => {
  queries.read(SOURCE, name);
  computed.push(name);
  return 2 * inputs[name];
});
/** It reads its inputs only through `double`. */
const total = query((context, names) =>
  names.split("+").reduce((sum, name) => sum + double(context, name), 0),
);
const only = (changed) => (source, key) => source === SOURCE && key === changed;

test.each(["borrow", "inherit"])("after %s, only what read a changed input is worked out again", (method) => {
  const before = sums({ a: 1, b: 2, c: 3 });
  expect([total(before, "a+b"), total(before, "b+c")]).toEqual([6, 10]);
  const after = sums({ a: 1, b: 2, c: 30 });
  after.queries[method](before.queries, only("c"));
  expect([total(after, "a+b"), total(after, "b+c")]).toEqual([6, 64]);
  expect(after.computed).toEqual(["c"]);
});

test("a lender keeps its own results, and lends those that it works out later", () => {
  const [before, after] = [sums({ a: 1, c: 3 }), sums({ a: 1, c: 30 })];
  after.queries.borrow(before.queries, only("c"));
  expect([total(before, "a+c"), total(after, "a+c"), total(before, "a+c")]).toEqual([8, 62, 8]);
  expect([before.computed, after.computed]).toEqual([["a", "c"], ["c"]]);
});

test("a result that read very many inputs still follows the last of them", () => {
  const inputs = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`n${index}`, 1]));
  const all = Object.keys(inputs).join("+");
  const before = sums(inputs);
  expect(total(before, all)).toBe(1000);
  const after = sums({ ...inputs, n499: 2 });
  after.queries.borrow(before.queries, only("n499"));
  expect(total(after, all)).toBe(1002);
});

test.each(["borrow", "inherit"])("after %s, what rests on a volatile read is worked out again", (method) => {
  const volatile = query(({ queries, inputs }) => (queries.readVolatile(), inputs.n));
  const above = query((context) => volatile(context));
  const [before, after] = [sums({ n: 1 }), sums({ n: 2 })];
  expect(above(before)).toBe(1);
  after.queries[method](before.queries, () => false);
  expect(above(after)).toBe(2);
});
