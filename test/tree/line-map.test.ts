import { expect, test } from "vitest";
import { followLine, lineMap } from "../../src/tree/line-map.js";
import { memoryTree } from "../../src/tree/memory-tree.js";

const follow = (before, after, line) =>
  followLine(lineMap(memoryTree(before), memoryTree(after), ["f"]), "f", line);

test.each([
  ["an unchanged file", "a\nb\nc\n", 2, { line: 2, exact: true }],
  ["lines added above", "x\ny\na\nb\nc\n", 2, { line: 4, exact: true }],
  ["lines removed above", "c\n", 3, { line: 1, exact: true }],
  ["other line endings", "x\r\na\r\nb\r\nc\r\n", 2, { line: 3, exact: true }],
  ["a removed line", "a\nc\n", 2, { line: 2, exact: false }],
  ["a removed end", "a\n", 3, { line: 1, exact: false }],
  ["an emptied file", "", 1, undefined],
])("a line is followed through %s", (_name, after, line, expected) => {
  expect(follow({ f: "a\nb\nc\n" }, { f: after }, line)).toEqual(expected);
});

test("a line of a deleted file is nowhere", () => {
  expect(follow({ f: "a\n" }, {}, 1)).toBeUndefined();
});
