import { expect, test } from "vitest";
import { examplesOf } from "./pages.js";

test("the install from a git URL has the options that npm needs for one", () => {
  const lines = examplesOf("docs/installing.md", "sh").flatMap((block) => block.split("\n"));
  const words = lines.find((line) => /^npm install .*git\+/.test(line)).split(" ");
  expect(words).toEqual(expect.arrayContaining(["--install-links", "--allow-git=root"]));
});
