import { expect, test } from "vitest";
import { review } from "../../src/review/review.js";
import { agent, diff, NOW, tree, yaml } from "../support/manifests.js";

test("a manifest past the file size limit fails by that name, and other large files are none of our business", () => {
  const padding = `# ${"x".repeat(17 * 1024 * 1024)}\n`;
  expect(diff({}, { "a.yaml": padding + yaml(agent("helper")) })).toMatchObject({
    verdict: "fail",
    findings: [{ message: expect.stringContaining("file size limit") }],
  });
  expect(diff({}, { "data.yaml": padding }).verdict).toBe("pass");
});

test("a tree past the file count limit is refused by that name", () => {
  const entries = new Map(
    Array.from({ length: 200_001 }, (_, index) => [
      `${index}.txt`,
      { path: `${index}.txt`, id: "0", size: 0, type: "file" },
    ]),
  );
  expect(() => review({ base: tree({}), head: { entries, read: () => [] }, now: NOW })).toThrow(
    "file count limit",
  );
});

test("kustomizations that include each other twice over are refused before they fill the memory", () => {
  const levels = Array.from({ length: 40 }, (_, level) => [
    `l${level}/kustomization.yaml`,
    `resources: [../l${level + 1}, ../l${level + 1}]`,
  ]);
  expect(() =>
    diff(
      {},
      {
        ...Object.fromEntries(levels),
        "l40/kustomization.yaml": "resources: [a.yaml]",
        "l40/a.yaml": agent("helper"),
      },
    ),
  ).toThrow("object count limit");
});

test.for([
  ["file size", `# ${"x".repeat(17 * 1024 * 1024)}\n`],
  ["nesting", `deep: ${"[".repeat(150)}${"]".repeat(150)}\n`],
])(
  "a file past the %s limit on both sides needs approval when edited, and its fix can merge",
  ([, excess]) => {
    const past = (name) => ({ "a.yaml": yaml(agent(name)) + excess });
    expect(diff(past("helper"), past("other"))).toMatchObject({
      verdict: "needs-approval",
      changes: [{ kind: "not-analysed" }],
    });
    expect(diff(past("helper"), { "a.yaml": agent("helper") }).verdict).not.toBe("fail");
    expect(diff(past("helper"), { ...past("helper"), "README.md": "Agents" }).verdict).toBe("pass");
  },
);
