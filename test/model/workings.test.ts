import { expect, test } from "vitest";
import { EVERYTHING, Workings } from "../../src/model/workings.js";

/** `total` reads its inputs only through `double`. */
function sums(inputs) {
  const workings = new Workings();
  const computed = [];
  const double = workings.memoize("double", (name) => {
    workings.read(name);
    computed.push(name);
    return 2 * inputs[name];
  });
  const total = workings.memoize("total", (names) =>
    names.split("+").reduce((sum, name) => sum + double(name), 0),
  );
  return { workings, computed, double, total };
}

test.each(["borrow", "inherit"])("after %s, only what read a changed input is worked out again", (method) => {
  const before = sums({ a: 1, b: 2, c: 3 });
  expect([before.total("a+b"), before.total("b+c")]).toEqual([6, 10]);
  const after = sums({ a: 1, b: 2, c: 30 });
  after.workings[method](before.workings, new Set(["c"]));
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
  after.workings.borrow(before.workings, new Set(["n499"]));
  expect(after.total(all)).toBe(1002);
});

test("what read everything is lost by any change, and by nothing less", () => {
  const [before, same, changed] = [new Workings(), new Workings(), new Workings()];
  const count = (workings, value) => workings.remember("count", "", () => (workings.read(EVERYTHING), value));
  count(before, 1);
  same.borrow(before, new Set());
  changed.borrow(before, new Set(["new"]));
  expect([count(same, 2), count(changed, 2)]).toEqual([1, 2]);
});
