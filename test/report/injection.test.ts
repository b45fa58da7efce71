import fc from "fast-check";
import { expect, test } from "vitest";
import { renderJson } from "../../src/report/json.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { renderNotice } from "../../src/report/notice.js";
import { plainText } from "../../src/report/plain.js";
import { renderText } from "../../src/report/text.js";
import { fuzzRuns } from "../support/arbitrary.js";
import { aChange, aFinding, aReview } from "./builders.js";
import { expectInert, hostile, LINK, UNSEEN } from "./inert.js";

const strings = fc.array(hostile, { minLength: 8, maxLength: 8 });
const RUNS = fuzzRuns(100);

function reviewOf([a, b, c, d, e, f, g, h]) {
  const subject = `${a}Agent/${b}/${c}`;
  const common = { subject, environments: [d, e], location: { path: f, line: 7, side: "head" } };
  const change = {
    ...common,
    summary: a,
    what: b,
    before: c,
    after: d,
    rules: [e, f],
    via: [g],
    affects: [h],
  };
  return aReview({
    changes: [
      aChange({ ...change, diff: `+${g}${h}` }),
      aChange({ ...change, subject: null, what: h, after: g }),
    ],
    findings: ["new", "existing", "fixed"].map((state) =>
      aFinding({ ...common, state, rule: a, message: g, fix: h }),
    ),
    agents: [{ subject, type: "BYO", facts: [{ label: e, text: f }] }],
  });
}

test("no string in a review changes the structure of the comment or acts on GitHub", () => {
  fc.assert(
    fc.property(strings, (texts) => {
      const options = {
        maxBytes: 65_000,
        link: () => LINK,
        baseName: texts[0],
        footer: [texts[1], texts[2]],
      };
      const of = expectInert(renderMarkdown(reviewOf(texts), options));
      expect(["heading", "table", "list", "code"].map((type) => of(type).length)).toEqual([1, 2, 1, 1]);
      const widths = of("table").map(({ children }) => children.map((row) => row.children.length));
      expect(widths).toEqual(widths.map(([header]) => [header, header]));
      expect(of("html").filter(({ value }) => value === "</details>")).toHaveLength(3);
    }),
    RUNS,
  );
});

test("no string in a notice does either", () => {
  fc.assert(
    fc.property(strings, ([title, ...paragraphs]) => {
      const of = expectInert(renderNotice(title, paragraphs));
      expect(["heading", "table", "list", "code", "html", "strong"].flatMap(of)).toHaveLength(1);
    }),
    RUNS,
  );
});

test("no string puts an escape or an invisible character in text or JSON, and JSON keeps its value", () => {
  fc.assert(
    fc.property(strings, (texts) => {
      const json = renderJson(reviewOf(texts));
      expect(renderText(reviewOf(texts), { colour: false }) + json + plainText(texts[0])).not.toMatch(UNSEEN);
      expect(JSON.parse(json).changes[0].summary).toBe(texts[0]);
    }),
    RUNS,
  );
});

test("invisible and bidirectional characters are shown by number, and emoji stay whole", () => {
  expect(plainText("`get\u202Eteled\u{E0041}` \x1b[2J ⚠️")).toBe("get⟨U+202E⟩teled⟨U+E0041⟩ ⟨U+001B⟩[2J ⚠️");
});

test("a mention or an address in plain words stays readable, as code", () => {
  expect(renderNotice("Ask", ["Ask @acme/security or see https://a.example now"])).toContain(
    "Ask `@acme/security` or see `https://a.example` now",
  );
});
