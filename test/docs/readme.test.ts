import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const COMMENT = /(?<=<!-- prettier-ignore-start -->\n)[^]*(?=<!-- prettier-ignore-end -->)/;

test("the demo succeeds, and the README shows its comment (to refresh: npx vitest run readme --update)", async () => {
  const { status, stdout } = spawnSync(process.execPath, ["examples/demo.js", "--format", "markdown"], {
    encoding: "utf8",
  });
  expect(status).toBe(0);
  const quoted = stdout
    .trimEnd()
    .split("\n")
    .map((line) => `> ${line}`.trimEnd());
  const readme = readFileSync("README.md", "utf8");
  expect(readme).toMatch(COMMENT);
  await expect(readme.replace(COMMENT, () => `\n${quoted.join("\n")}\n\n`)).toMatchFileSnapshot(
    "../../README.md",
  );
});
