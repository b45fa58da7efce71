import fc from "fast-check";
import { expect, test } from "vitest";
import { anyLineFinder } from "../../src/manifests/locate.js";
import { parseAnyYaml } from "../../src/manifests/parse.js";
import { plainLineFinder, readPlainYaml } from "../../src/manifests/plain-yaml.js";
import { fuzzRuns, textOf } from "../support/arbitrary.js";
import { agent, PLATFORM, tools, yaml } from "../support/manifests.js";

const PIECES = [
  ...[
    "a",
    "b c",
    "k: ",
    "j:",
    "x: y\n",
    "k:\n  - ",
    "k:\n  j: ",
    "- ",
    "-",
    "\n",
    "\n",
    "\n  ",
    "\n    ",
    " ",
    ":",
    "<<",
  ],
  ...[
    " #c",
    "'",
    '"',
    "''",
    '""',
    "\\",
    "\\n",
    "\\u00e9",
    "|",
    ">",
    "|-",
    ">+",
    "|2",
    "|\n  t\n",
    ">\n  t\n\n   u\n",
  ],
  ...["[", "]", "{", "}", ", ", "---", "\n---\n", "...", "?", "? ", "&a ", "*a", "!", "%", "@"],
  ...["~", "0x1", ".inf", "yes", "é", "😀", "\r\n", "\r", "\t", "\u00a0", "\u2028", "__proto__"],
];
const MANIFESTS = yaml([
  agent("a", { systemMessage: "One.\n\nTwo.\n", tools: [tools("crm", ["get_a"])] }),
  ...PLATFORM,
]);

function keyPaths(value, path = []) {
  const children = Object.entries(typeof value === "object" ? (value ?? {}) : {});
  const below = children.flatMap(([key, item]) =>
    keyPaths(item, [...path, Array.isArray(value) ? Number(key) : key]),
  );
  return [path, [...path, "absent"], ...below];
}

function expectAgreement(text) {
  const values = readPlainYaml(text);
  if (!values) return;
  expect(parseAnyYaml(text)).toEqual({
    problems: [],
    documents: values.map((value, index) => ({ index, value, duplicateKeys: [] })),
  });
  const [plain, any] = [plainLineFinder(text), anyLineFinder(text)];
  values.forEach((value, document) => {
    const located = keyPaths(value).filter((keys) => plain(document, keys) !== undefined);
    expect(located.map((keys) => plain(document, keys))).toEqual(located.map((keys) => any(document, keys)));
  });
}

test.each([
  ["manifests", MANIFESTS],
  ["CRLF", MANIFESTS.replaceAll("\n", "\r\n")],
  ["comments and empty documents", `# one\n---\n---\n${MANIFESTS}---\n# two\n`],
  ["JSON", JSON.stringify(PLATFORM[0], null, 2)],
])("the quick parser takes %s, and agrees with the general one", (_name, text) => {
  expect(readPlainYaml(text)).toBeDefined();
  expectAgreement(text);
});

test.each([
  "a: &x 1\nb: *x",
  "a: !!str 1",
  "a: 1\na: 2",
  "<<: {a: 1}",
  "a: [b?]",
  "a: .inf",
  'a:\n- ""b:',
  " ---",
  'a: "b\\\n\n  c"',
  `${"k".repeat(1030)}: a`,
  "a: |2\n   ",
])("it leaves %j to the general one", (text) => {
  expect(readPlainYaml(text)).toBeUndefined();
});

test("whatever it takes, it reads and locates as the general parser does", () => {
  const start = fc.constantFrom("", "k: ", "k:\n  ", "k: v\nj: ");
  const spliced = fc
    .tuple(fc.nat(MANIFESTS.length), textOf(PIECES, 2))
    .map(([at, text]) => MANIFESTS.slice(0, at) + text + MANIFESTS.slice(at + 1));
  const pieced = fc.tuple(start, textOf(PIECES, 8)).map((parts) => parts.join(""));
  fc.assert(fc.property(pieced, expectAgreement), fuzzRuns(5000));
  const inQuotes = textOf(["a", " ", "\\", "\n", "\n  ", "\\ ", "\\n", "#", "''"], 8);
  const quoted = fc
    .tuple(fc.constantFrom('"', "'"), inQuotes)
    .map(([mark, text]) => `k: ${mark}${text}${mark}`);
  fc.assert(fc.property(quoted, expectAgreement), fuzzRuns(3000));
  fc.assert(fc.property(spliced, expectAgreement), fuzzRuns(300));
});
