import fc from "fast-check";
import { expect, test } from "vitest";
import { substituteText } from "../../src/deploy/flux/substitute.js";
import { setValue } from "../../src/deploy/values.js";
import { parseCommands } from "../../src/gate/commands.js";
import { parseAddress } from "../../src/cluster/address.js";
import { imageArtifact, packagesOf, parseImage } from "../../src/kagent/v0/program.js";
import { describeTemplateFailure } from "../../src/describe/problems/template.js";
import { expand } from "../../src/kagent/template/expand.js";
import { LIMITS } from "../../src/model/limits.js";
import { fileLine } from "../../src/model/problem.js";
import { redact } from "../../src/model/secrets.js";
import { fuzzRuns, textOf } from "../support/arbitrary.js";

// The little languages that we parse ourselves. A throw fails a property too.

const RUNS = fuzzRuns(1500);
const ODD = ["\n", "\0", "é", "\ud800", "__proto__", "constructor", "\\", " "];
const named = (name) => ({ name, keys: [] });

const CONTEXT = { AgentName: "helper", ToolNames: ["get_a", "get_b"] };
const WORDS = [
  ..."if else end range with define block template break continue include len index slice printf eq and not".split(
    " ",
  ),
  ...[
    ".",
    ".AgentName",
    ".ToolNames",
    ".constructor",
    "$",
    "$x",
    ":=",
    "=",
    ",",
    "|",
    "(",
    ")",
    "-",
    "/*",
    "*/",
  ],
  ...['"t"', '"%s%q%d"', "`r`", "'c'", '"', "0", "-1", "99999999", "1e9", "nil", "true"],
];
const action = fc.array(fc.constantFrom(...WORDS), { maxLength: 4 }).map((words) => `{{${words.join(" ")}}}`);
const BLOCKS = [
  "{{range .ToolNames}}",
  "{{range 99999999}}",
  "{{with $x := .}}",
  '{{define "t"}}',
  '{{template "t" .}}',
  "{{end}}",
  "{{end}}",
];
const template = fc
  .array(
    fc.oneof(action, fc.constantFrom(...BLOCKS), textOf([...ODD, "{{", "}}", "{{- ", " -}}", "text"], 2)),
    { maxLength: 8 },
  )
  .map((parts) => parts.join(""));

test("a prompt template expands within its limit, fails with a reason, or is beyond us", () => {
  fc.assert(
    fc.property(template, (source) => {
      const { text, error } = expand(source, CONTEXT, (key) => `[${key}]`);
      expect(text === undefined || error === undefined).toBe(true);
      expect(text?.length ?? 0).toBeLessThanOrEqual(LIMITS["prompt size"].most);
      if (error) expect(describeTemplateFailure(error)).not.toBe("");
      if (!source.includes("{{")) expect(text).toBe(source);
    }),
    RUNS,
  );
});

test("a comment gives a command only where it has the prefix, and never from a quote or a code block", () => {
  const comment = textOf([
    ...ODD,
    "/kagent-review",
    " approve",
    " 5f2c",
    "\n\n",
    "`",
    "> ",
    "- ",
    "<!--",
    "-->",
    "<b>",
    "*",
    "[",
    "](x)",
  ]);
  fc.assert(
    fc.property(comment, (body) => {
      expect(parseCommands(body).length).toBeLessThan(body.split("/kagent-review").length);
      expect(parseCommands(body.replace(/^/gm, "> "))).toEqual([]);
      expect(parseCommands(`~~~\n${body}\n~~~`)).toEqual([]);
    }),
    fuzzRuns(300),
  );
});

test("an image is pinned only by a whole digest, and its version is no part of its identity", () => {
  const digest = `@sha256:${"a".repeat(64)}`;
  fc.assert(
    fc.property(
      textOf([...ODD, "a", "a.example", "localhost", "/", ":", "5000", "@", "sha256:", digest, "${X}"]),
      (image) => {
        const { pinned, identity } = imageArtifact(named(image));
        if (pinned) expect(image).toContain(digest);
        if (!image.includes("@"))
          expect(imageArtifact(named(image + digest))).toMatchObject({ identity, pinned: true });
        expect(parseImage(image).repository).not.toContain("@");
      },
    ),
    RUNS,
  );
});

test("every package of a command line is text from that command line", () => {
  const argument = textOf(
    [
      ...ODD,
      "-y",
      "-p",
      "--from",
      "--with",
      "--registry",
      "=",
      "@",
      "@a/",
      "mcp",
      "==",
      "1.2.3",
      "[x]",
      "git+https://h/r",
    ],
    3,
  );
  fc.assert(
    fc.property(fc.constantFrom("npx", "/bin/uvx"), fc.array(argument, { maxLength: 5 }), (program, args) => {
      for (const { name, identity } of packagesOf({ command: [program, ...args].map(named) })) {
        expect(args.some((each) => each.endsWith(name))).toBe(true);
        expect(name.startsWith(identity)).toBe(true);
      }
    }),
    RUNS,
  );
});

test("a URL's host is what follows its user part, whatever that and its path hold", () => {
  const part = textOf([...ODD, "a.svc", "@", ":", "80", "[", "]", "."], 5);
  fc.assert(
    fc.property(part, part, (user, path) => {
      expect(parseAddress(`https://${user}@out.example:8443/${path}`).host).toBe("out.example");
    }),
    RUNS,
  );
});

test("substitution never shows a hidden variable, and leaves text without `$` alone", () => {
  const variables = new Map([
    ["A", "plain"],
    ["LOOP", "${LOOP}"],
    ["HIDDEN", undefined],
  ]);
  const text = textOf([
    ...ODD,
    "$",
    "${",
    "}",
    "A",
    "LOOP",
    "HIDDEN",
    "${HIDDEN}",
    "UNSET",
    ":-",
    ":=",
    ":+",
    "^^",
    ",,",
    "$&",
  ]);
  fc.assert(
    fc.property(text, (source) => {
      const result = substituteText(source, variables);
      expect(result).not.toContain("undefined");
      expect(result.length).toBeLessThanOrEqual(source.length * 2);
      if (!source.includes("$")) expect(result).toBe(source);
    }),
    RUNS,
  );
});

test("a Helm parameter of any name gives plain values, and touches no prototype", () => {
  const name = textOf([...ODD, "a", ".", "[0]", "[99999999999]", "[", "]", "\\.", "polluted"], 6);
  fc.assert(
    fc.property(name, textOf(["{", "}", ",", "1", "true", "null", "x"], 4), (key, text) => {
      const { values } = setValue([], key, text, false, fileLine("app.yaml"));
      expect(Object.getPrototypeOf(values)).toBe(Object.prototype);
      expect({}.polluted).toBeUndefined();
    }),
    fuzzRuns(300),
  );
});

test("a token is hidden whatever text stands around it", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const around = textOf([...ODD, "token=", "Bearer ", "https://", "@", ":", '"', "--key ", "x"], 5);
  fc.assert(
    fc.property(around, around, (before, after) => {
      expect(redact(`${before} ${token}${after}`)).not.toContain("a1B2a1B2");
    }),
    RUNS,
  );
});
