import fc from "fast-check";
import { expect } from "vitest";
import { parsedNodes } from "./builders.js";

const PIECES = [
  ..."`|\\*_~[]()<>!#@&$:-+=. \n\r\ta1",
  ...[
    "``",
    "```",
    "\n\n",
    "\\|",
    "    ",
    "1. ",
    "- [ ] ",
    "[^1]",
    "> [!NOTE]",
    "---",
    "<!--",
    "-->",
    "<!",
    "--",
  ],
  ...["[a](b)", "![a](b)", "[a]: b", "<img src=x>", "</details>", "</summary>", "<br>", "&#64;a", "&lt;"],
  ...["https://a.example", "www.a.example", "a@b.example", "@org/team", "#12", "GH-3", "a1b2c3d", ":tada:"],
  ...["\x1b[31m", "\x9b", "\0", "\u202E", "\u200B", "\u2028", "\u00A0", "\u{E0041}", "\uD800", "é", "😀"],
];
/** Text that means something to Markdown, GitHub or a terminal. */
export const hostile = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 8 })
  .map((pieces) => pieces.join(""));

export const LINK = "https://github.example/file#L7";
export const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/u;
const OUR_NODES =
  "root heading paragraph text inlineCode strong link table tableRow tableCell list listItem code html";
const OUR_HTML =
  /^(<br>|<\/?sub>|<\/details>|<details><summary>([^<>\n]|<code>[^<>\n]*<\/code>)*<\/summary>)$/;
const ACTIVE = /@\w|#\d|gh-\d|:\/\/|www\.|:\w+:|\$|[\da-f]{7}/i;

export function expectInert(markdown) {
  const nodes = parsedNodes(markdown);
  const of = (type) => nodes.filter((node) => node.type === type);
  expect(nodes.filter(({ type }) => !OUR_NODES.split(" ").includes(type))).toEqual([]);
  expect(of("link").filter(({ url }) => url !== LINK)).toEqual([]);
  expect(of("html").filter(({ value }) => !OUR_HTML.test(value))).toEqual([]);
  expect(of("text").filter(({ value }) => ACTIVE.test(value))).toEqual([]);
  expect(
    of("html").filter(({ value }) => ACTIVE.test(value.replace(/<code>.*?<\/code>|&#\d+;/g, " "))),
  ).toEqual([]);
  expect(markdown).not.toMatch(UNSEEN);
  expect(markdown).not.toContain("<!--");
  return (type) => of(type);
}
