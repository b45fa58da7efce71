import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/model/limits.js";
import { firstCells, nodesOf, PAGES, read, textOf } from "./pages.js";

const anchorsOf = (page) =>
  nodesOf(page, "heading").map((heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

describe.each(PAGES)("%s", (page) => {
  test("its links, paths and npm scripts exist", () => {
    const links = nodesOf(page, "link")
      .map(({ url }) => url)
      .filter((url) => !url.startsWith("https://"));
    const brokenLinks = links.filter((url) => {
      const [file, anchor] = url.split("#");
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    const brokenPaths = nodesOf(page, "inlineCode")
      .map(({ value }) => value)
      .filter((value) => /^(src|test|bench|rules\/catalogue)\//.test(value) && !existsSync(value));
    const { scripts } = JSON.parse(read("package.json"));
    const brokenScripts = [...read(page).matchAll(/npm run ([\w:-]+)/g)]
      .map(([, name]) => name)
      .filter((name) => !scripts[name]);
    expect([...brokenLinks, ...brokenPaths, ...brokenScripts]).toEqual([]);
  });
});

test("the README lists every page", () => {
  const linked = nodesOf("README.md", "link").map(({ url }) => url);
  expect(linked).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test("the architecture lists every folder", () => {
  const folders = readdirSync("src").filter((name) => !name.endsWith(".ts"));
  expect(firstCells("docs/architecture.md")).toEqual(
    expect.arrayContaining(folders.map((name) => `\`${name}\``)),
  );
});

test("every limit is listed", () => {
  const listed = firstCells("docs/limits.md").flatMap((cell) => cell.split(", "));
  expect(listed).toEqual(expect.arrayContaining(Object.keys(LIMITS)));
});

test("every way around the gate has a test of its name", () => {
  const tests = readdirSync("test", { recursive: true })
    .filter((name) => name.endsWith(".test.ts"))
    .map((name) => read(join("test", name)))
    .join("\n");
  const cells = firstCells("docs/security.md");
  const ways = cells
    .slice(cells.indexOf("Way around"))
    .filter((cell) => !/^(Way around|-+)$/.test(cell))
    .flatMap((cell) => cell.split(", "));
  expect(ways.length).toBeGreaterThan(20);
  expect(ways.filter((way) => !tests.includes(way))).toEqual([]);
});
