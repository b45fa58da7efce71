import { readdirSync, readFileSync } from "node:fs";
import { fromMarkdown } from "mdast-util-from-markdown";

export const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const read = (page) => readFileSync(page, "utf8");

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

export const nodesOf = (page, type) =>
  descendants(fromMarkdown(read(page))).filter((node) => node.type === type);

export const textOf = (node) =>
  descendants(node)
    .map(({ value }) => value ?? "")
    .join("");

export const examplesOf = (page, language) =>
  nodesOf(page, "code")
    .filter(({ lang }) => lang === language)
    .map(({ value }) => value);

/** The first cell of each row of a page's tables. */
export const firstCells = (page) => [...read(page).matchAll(/^\| (.*?) +\|/gm)].map(([, cell]) => cell);
