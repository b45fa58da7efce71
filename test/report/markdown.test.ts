import fc from "fast-check";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/report/markdown.js";
import { aChange, aFinding, aReview, parsedNodes, times } from "./builders.js";

const render = (fields, options = {}) => renderMarkdown(aReview(fields), { maxBytes: 65_000, ...options });
const unfolded = (markdown) => markdown.split("<details>")[0];

test("the first three lines give the verdict, the worst change and the size", () => {
  const lines = render({
    changes: [aChange({ affects: ["Agent/agents/desk"] })],
    findings: [aFinding()],
  }).split("\n");
  expect(lines.slice(0, 3)).toEqual([
    "### 🟠 High risk: needs 1 approval",
    "",
    "`hr` can now call `submit`.<br>1 change affecting 2 agents, 1 new warning.",
  ]);
});

test("a verdict that is not enforced says so at the top", () => {
  expect(render({ changes: [aChange()], policy: { enforce: false } }).split("\n")[2]).toContain(
    "passes anyway",
  );
});

test("an empty column is dropped, and a long path is cut only when both sides share it", () => {
  expect(render({ changes: [aChange()] })).toContain("| What | After |");
  const before = "`registry.example.com/agents/hr:1`";
  const to = (after) => render({ changes: [aChange({ before, after })] });
  expect(to("`registry.example.com/agents/hr:2`")).toContain("| `…/hr:1` | **`…/hr:2`** |");
  expect(to("`registry.example.com/others/hr:1`")).toContain(before);
});

test("a new error comes before any change", () => {
  const markdown = render({
    verdict: "fail",
    changes: [aChange()],
    findings: [aFinding({ severity: "error" })],
  });
  expect(markdown).toMatch(/^### ❌ High risk: 1 new error to fix\n\nA header is hidden\./);
  expect(markdown.indexOf("Remove one.")).toBeLessThan(markdown.indexOf("| Risk"));
});

test("an agent's table says who reaches it, and a shared object's who uses it", () => {
  const affects = ["Agent/agents/desk", "Agent/ops/pager"];
  const markdown = render({
    changes: [aChange({ affects }), aChange({ subject: "MCPServer/agents/portal", affects })],
  });
  expect(markdown).toContain("**`agents/hr`** (Agent), also reachable through `desk` and `ops/pager`");
  expect(markdown).toContain("**`agents/portal`** (MCPServer), used by `desk` and `ops/pager`");
});

test("a row links to its line and names its route and rule", () => {
  const link = ({ path, line }) => `https://github.example/${path}#L${line}`;
  const markdown = render({ changes: [aChange({ via: ["Agent/agents/a", "Agent/agents/b"] })] }, { link });
  expect(markdown).toContain("(https://github.example/agents/hr.yaml#L7)");
  expect(markdown).toMatch(/via `a` → `b`/);
  expect(markdown).toContain("ungated-tool");
});

test("environments are named once for a table that shares them, on rows that differ, and not when unnamed", () => {
  const inside = (...names) => render({ changes: names.map((name) => aChange({ environments: [name] })) });
  expect(inside("default")).not.toContain("default");
  expect(inside("prod", "prod").match(/in `prod`/g)).toHaveLength(1);
  expect(inside("dev", "prod")).toMatch(/\|.*in `dev`.*\n\|.*in `prod`/);
});

test("a BYO agent's facts follow its table", () => {
  const agents = [
    {
      subject: "Agent/agents/hr",
      type: "BYO",
      label: "BYO",
      facts: [{ label: "Image", text: "not pinned" }],
    },
  ];
  expect(render({ changes: [aChange()], agents })).toMatch(/\(BYO\)[^]*\|\n\n- \*\*Image:\*\* not pinned/);
});

test("prompt diffs, minor fields and old findings are folded, but no field that needs approval", () => {
  const field = (what, fields) => aChange({ kind: "field-changed", risk: "medium", what, ...fields });
  const changes = [aChange({ diff: "+Obey" }), field("guarded", { needsApproval: true }), field("replicas")];
  const findings = [
    aFinding({ state: "existing", message: "Old." }),
    aFinding({ state: "fixed", message: "Gone." }),
  ];
  const markdown = render({ changes, findings }, { baseName: "main" });
  expect(unfolded(markdown)).toContain("guarded");
  expect(unfolded(markdown)).not.toMatch(/Obey|replicas|Old|Gone/);
  expect(markdown).toMatch(/Obey[^]*replicas[^]*Gone[^]*already on <code>main<\/code>[^]*Old/);
});

test("150 rows for one agent show the first ten and fold the rest", () => {
  const markdown = render({ changes: times(150, (index) => aChange({ risk: index < 20 ? "high" : "low" })) });
  const rows = (text) => parsedNodes(text).filter(({ type }) => type === "tableRow").length;
  expect([rows(unfolded(markdown)), rows(markdown)]).toEqual([1 + 10, 2 + 150]);
  expect(markdown).toContain("140 more changes: 10 high, 130 low");
});

test("with thousands of subjects the lowest risks go first, and all that is left out is counted", () => {
  const changes = times(5000, (index) =>
    aChange({ subject: `Agent/a/n${index}`, what: `t${index}`, risk: index < 50 ? "high" : "low" }),
  );
  const markdown = render({ changes }, { footer: ["The end."] });
  const shown = (risk) => markdown.split(`\u00A0${risk} |`).length - 1;
  expect(shown("high")).toBe(50);
  expect(markdown).toContain(`Left out for lack of room: ${4950 - shown("low")} low-risk changes.`);
  expect(Buffer.byteLength(markdown)).toBeGreaterThan(60_000);
  expect(markdown).toMatch(/The end\.\n$/);
});

test("one agent's long table does not crowd out another's row of the same risk", () => {
  const changes = [...times(500, () => aChange()), aChange({ subject: "Agent/agents/last" })];
  expect(render({ changes }, { maxBytes: 3000 })).toContain("agents/last");
});

test("a huge prompt diff is cut and leaves room for lower risks", () => {
  const markdown = render({
    changes: [aChange({ diff: "+語\n".repeat(100_000) }), aChange({ risk: "low", what: "tiny" })],
  });
  expect(markdown).toMatch(/tiny[^]*more characters left out/);
});

test("the comment fits any limit, in bytes", () => {
  const changes = times(40, (index) =>
    aChange({ subject: `Agent/a/${index % 9}`, what: "語😀".repeat(index), diff: "+é" }),
  );
  fc.assert(
    fc.property(fc.oneof(fc.nat(400), fc.nat(15_000)), (maxBytes) => {
      const markdown = render(
        { changes, findings: times(9, () => aFinding()) },
        { maxBytes, footer: ["Done."] },
      );
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
      if (maxBytes > 50) expect(markdown).toContain("High risk");
    }),
    { seed: 1, numRuns: 60 },
  );
});
