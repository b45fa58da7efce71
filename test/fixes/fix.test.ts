import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fix } from "../../src/review/fix.js";
import { review } from "../../src/review/review.js";
import { withContents } from "../../src/tree/memory-tree.js";
import { fuzzRuns } from "../support/arbitrary.js";
import {
  agent,
  hosted,
  model,
  NOW,
  object,
  PLATFORM,
  remote,
  SETTINGS,
  subAgent,
  tools,
  tree,
  yaml,
} from "../support/manifests.js";

const child = agent("child", { tools: [tools("crm", ["delete_all"])] });
const platform = { "platform.yaml": [...PLATFORM, hosted("files"), child] };
const helper = (declarative?, spec?) => yaml(agent("helper", declarative, spec));
const using = (...entry) => helper({ tools: [tools(...entry)] });
const builtIn = (...names) =>
  yaml([
    agent("kagent/helper", {
      modelConfig: "default-model-config",
      tools: [tools("kagent-tool-server", names)],
    }),
  ]);

function fixed(text, extra = {}) {
  const result = fix({ tree: tree({ "a.yaml": text }, { ...platform, ...extra }), now: NOW });
  const bytes = Buffer.from(result.rewrites[0]?.after ?? text);
  return { ...result, bytes, text: bytes.toString(), reasons: result.skipped.map(({ reason }) => reason) };
}

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const SAVED = {
  LF: (text) => text,
  "CRLF and a BOM": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  CR: (text) => text.replaceAll("\n", "\r"),
  "mixed line ends": (text) => text.replace(/^(kind.*|.*name.*)$/gm, "$1\r"),
  "no last newline": (text) => text.trimEnd(),
  "UTF-16LE": utf16,
  "UTF-16BE": (text) => utf16(text).swap16(),
};

describe.each(Object.entries(SAVED))("in a file with %s", (_form, saved) => {
  test("only the faults change, in every document", () => {
    const right = `# Équipe\n---\n${helper().replace("type: Declarative", "'type':   'Declarative' # ours")}---\n${yaml(agent("next", {}, { description: "Helps" }))}`;
    const wrong = `# Équipe\n---\n${helper().replace("type: Declarative", "'type':   'declarative' # ours")}---\n${yaml(agent("next", { description: "Helps" }))}`;
    const result = fixed(Buffer.from(saved(wrong.replaceAll("systemMessage", "systemMesage"))));
    expect(result.bytes).toEqual(Buffer.from(saved(right)));
    expect([result.fixed.length, result.remaining.verdict]).toEqual([4, "pass"]);
  });
});

test("fixes that others uncover are made in the same run", () => {
  const right = helper({ deployment: { replicas: 2, imagePullPolicy: "Always" } });
  const result = fixed(right.replace("deployment", "deploymnt").replace("replicas", "replica"));
  expect([result.text, result.fixed.length]).toEqual([right, 2]);
});

test("a misplaced gate is moved to where it takes effect", () => {
  const result = fixed(using("crm", ["drop"], {}, { requireApproval: ["drop"] }));
  expect(result.text).toBe(using("crm", ["drop"], { requireApproval: ["drop"] }));
});

test("a moved field takes along the comments right above it", () => {
  const commented = (text) => text.replace(/^( *)requireApproval/m, "$1# Ask first,\n$1# always.\n$&");
  const result = fixed(commented(using("crm", ["drop"], {}, { requireApproval: ["drop"] })));
  expect(result.text).toBe(commented(using("crm", ["drop"], { requireApproval: ["drop"] })));
});

test("a comment that opens the file stays when the field under it moves", () => {
  const result = fixed(`# Ours\ndescription: Helps\n${helper()}`);
  expect(result.text).toBe(`# Ours\n${helper({}, { description: "Helps" })}`);
});

test.each([
  ["a server's name", using("crn", ["get_page"])],
  ["a server's kind", using("files", ["get_page"])],
  ["a server's group", using("crm", ["get_page"], { apiGroup: "kagent.io" })],
  ["a sub-agent's name", helper({ tools: [subAgent("chlid")] })],
  ["a model's name", helper({ modelConfig: "lln" })],
  ["a tool's name", builtIn("k8s_delete_resourc")],
  ["the key of the tools", using("crm", ["delete_page"]).replace("tools:", "tols:")],
  ["an agent's kind", using("crm", ["delete_page"]).replace("kind: Agent", "kind: Agnet")],
  [
    "a server that an agent waits for",
    yaml([remote("web"), agent("helper", { tools: [tools("web")] })]).replace(
      "kind: RemoteMCPServer",
      "kind: RemoteMCPServr",
    ),
  ],
])("correcting %s would widen an agent, so it is named and left", (_what, text) => {
  const result = fixed(text);
  expect(result.rewrites).toEqual([]);
  expect(result.reasons).toEqual([expect.stringContaining("would widen")]);
});

test("a harmless fix is made beside one that is left", () => {
  const text = using("crm", ["get_page"]).replace("tools:", "tols:");
  const result = fixed(text.replace("systemMessage", "systemMesage"));
  expect([result.text, result.reasons.length]).toEqual([text, 1]);
});

test("an error that the settings switch off still stops a fix", () => {
  const rule = yaml({
    title: "No streams",
    each: "object",
    when: "has(object.spec.declarative) && has(object.spec.declarative.stream)",
    severity: "error",
  });
  const text = helper({ strem: true });
  const files = { ".github/kagent-review/rules/own.yaml": rule, [SETTINGS]: "rules: { own: off }" };
  expect(fixed(text, files).reasons).toEqual([expect.stringContaining("new error")]);
  expect(fixed(text).text).toBe(helper({ stream: true }));
});

test("a named file is guarded whatever its name", () => {
  const files = tree({ "a.txt": using("crm", ["get_page"]).replace("tools:", "tols:") }, platform);
  const { rewrites, skipped } = fix({ tree: files, files: ["a.txt"], now: NOW });
  expect([rewrites, skipped.length]).toEqual([[], 1]);
});

test.each([
  ["not valid UTF-8", Buffer.from(`# \xe9\n${helper({ strem: true })}`, "latin1")],
  ["aliases", helper({ strem: true }).replace("name: helper", "name: &n helper").replace("Be brief.", "*n")],
  [
    "a template",
    yaml(
      object("fluxcd.controlplane.io/v1", "ResourceSet", "set", {
        spec: { resources: [agent("helper", { strem: true })] },
      }),
    ),
  ],
  ["the same key", helper({ strem: true, streem: false })],
])("a file is left alone for the reason: %s", (reason, text) => {
  const { rewrites, reasons } = fixed(text);
  expect([rewrites, reasons[0]]).toEqual([[], expect.stringContaining(reason)]);
});

test("whatever is misspelt, no agent is widened and a second run changes nothing", () => {
  const right = yaml([
    agent("helper", {
      stream: true,
      deployment: { replicas: 2, env: [{ name: "MODE", value: "a" }] },
      tools: [
        tools("crm", ["get_page", "delete_page"], { requireApproval: ["delete_page"] }),
        subAgent("child"),
      ],
    }),
    model("spare"),
    remote("web"),
  ]);
  const words = [...right.matchAll(/[A-Za-z_]{3,}/g)].map(({ index, 0: word }) => index + word.length - 1);
  let rewritten = 0;
  fc.assert(
    fc.property(fc.uniqueArray(fc.constantFrom(...words), { minLength: 1, maxLength: 4 }), (places) => {
      const text = [...right].map((letter, index) => (places.includes(index) ? "q" : letter)).join("");
      const base = tree({ "a.yaml": text }, platform);
      const { rewrites } = fix({ tree: base, now: NOW });
      const head = withContents(base, new Map(rewrites.map(({ path, after }) => [path, after])));
      const { changes, verdict } = review({ base, head, now: NOW });
      expect(changes.filter(({ direction }) => direction === "wider")).toEqual([]);
      expect(verdict).not.toBe("fail");
      expect(fix({ tree: head, now: NOW }).rewrites).toEqual([]);
      rewritten += rewrites.length;
    }),
    fuzzRuns(25),
  );
  expect(rewritten).toBeGreaterThan(3);
});
