import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { csvText } from "../../src/report/csv.js";

const readBack = (cell: string) => parse(csvText(["a"], [[cell]]), { bom: true })[1];

test("starts with a BOM, and ends each row with CRLF", () => {
  expect(csvText(["a", "b"], [["é", ""]])).toBe("\ufeffa,b\r\né,\r\n");
  expect(csvText(["a", "b"], [])).toBe("\ufeffa,b\r\n");
});

test.each(["=1+1", "+1", "-1", "@acme/security"])("%s stays text", (cell) => {
  expect(readBack(cell)).toEqual([`'${cell}`]);
});

test("commas and quotes stay in their cell, and invisible characters are shown", () => {
  expect(readBack('a,"b"')).toEqual(['a,"b"']);
  expect(readBack("\t=a\n\u202e")).toEqual(["⟨U+0009⟩=a⟨U+000A⟩⟨U+202E⟩"]);
});
