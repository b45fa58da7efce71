import { expect, test } from "vitest";
import { lineMap } from "../../src/tree/line-map.js";
import { memoryTree } from "../../src/tree/memory-tree.js";

test.each([
  ["an unchanged file", "a\nb\nc\n", 2, { line: 2, exact: true }],
  ["lines added above", "x\ny\na\nb\nc\n", 2, { line: 4, exact: true }],
  ["lines removed above", "c\n", 3, { line: 1, exact: true }],
  ["other line endings", "x\r\na\r\nb\r\nc\r\n", 2, { line: 3, exact: true }],
  ["a removed line", "a\nc\n", 2, { line: 2, exact: false }],
  ["a removed end", "a\n", 3, { line: 1, exact: false }],
  ["an emptied file", "", 1, undefined],
])("a line is followed through %s", (_name, after, line, expected) => {
  expect(lineMap(memoryTree({ f: "a\nb\nc\n" }), memoryTree({ f: after }))("f", line)).toEqual(expected);
});

test("a line of a deleted file is nowhere", () => {
  expect(lineMap(memoryTree({ f: "a\n" }), memoryTree({}))("f", 1)).toBeUndefined();
});
