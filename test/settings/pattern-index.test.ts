import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { pathIndex, patternIndex } from "../../src/settings/patterns.js";

const joined = (...parts) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((each) => each.join(""));
const pattern = joined("a", "b", "ab", "/", ".", "./", "-", "*", "**", "?", "{a,b}", "[ab]", "@(a|b)", "|");
const name = joined("a", "b", "ab", "/", ".", "-");

test("the index finds just what trying every pattern would, in order", () => {
  fc.assert(
    fc.property(
      fc.array(pattern, { minLength: 20 }),
      fc.array(name, { minLength: 30 }),
      (patterns, names) => {
        const index = patternIndex(patterns, String);
        const all = patterns.map((each) => picomatch(each, { dot: true, bash: true, nonegate: true }));
        for (const each of names) expect(index(each)).toEqual(patterns.filter((_, at) => all[at](each)));
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test("a folder covers what is in it, and not a folder that starts alike", () => {
  const paths = { dev: ["./envs/dev/"], any: ["envs/*"], other: ["apps"] };
  const index = pathIndex(Object.keys(paths), (key) => paths[key]);
  expect(["envs/dev", "envs/dev/a.yaml", "envs/dev2/a.yaml", "envs"].map(index)).toEqual([
    ["dev", "any"],
    ["dev", "any"],
    ["any"],
    [],
  ]);
});
