import fc from "fast-check";
import { expect, test } from "vitest";
import { renderJson } from "../../src/report/json.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { renderSarif } from "../../src/report/sarif.js";
import { renderText } from "../../src/report/text.js";
import { expectInert, hostile, LINK, UNSEEN } from "../report/inert.js";
import { fuzzRuns, textOf, withValue } from "../support/arbitrary.js";
import {
  agent,
  diff,
  findings,
  hosted,
  model,
  object,
  remote,
  secret,
  tools,
  yaml,
} from "../support/manifests.js";
import { VERSIONS } from "../support/worlds.js";

/** Only its surroundings mark it as a secret, and a mutation can take those away from one side. */
const SECRET = "pl4nted9Zq7xW2";
/** In a Secret or a token of a known form, which are secret wherever they stand. */
const CERTAIN = "c3rtain8Yp6wV1";
const TOKEN = `ghp_${CERTAIN.repeat(3)}`;

/** A credential in each place where people type one. */
const LEAKY = [
  secret("llm-key", { key: CERTAIN }),
  remote("crm", {
    url: `https://user:${SECRET}@crm.example.net/mcp?token=${SECRET}`,
    headersFrom: [{ name: "X-Api-Key", value: SECRET }],
  }),
  model("llm", { defaultHeaders: { Authorization: `Bearer ${SECRET}` } }),
  hosted("docs", { cmd: "npx", args: ["docs-mcp", "--token", SECRET], env: { API_TOKEN: SECRET } }),
  agent("leaky", {
    systemMessage: `Sign in with ${TOKEN}.`,
    tools: [tools("crm", ["get_a"], {}, { headersFrom: [{ name: "Authorization", value: SECRET }] })],
    deployment: { env: [{ name: "DB_PASSWORD", value: SECRET }] },
  }),
];
const DEPLOYERS = [
  object("argoproj.io/v1alpha1", "Application", "argocd/all", {
    spec: {
      source: {
        repoURL: "https://git.example/a",
        path: "team",
        directory: { recurse: true, include: "*.yaml" },
      },
    },
  }),
  object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/each", {
    spec: {
      generators: [{ git: { directories: [{ path: "*" }] } }],
      template: { metadata: { name: "{{path}}" }, spec: { source: { path: "{{path}}" } } },
    },
  }),
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/all", {
    spec: {
      path: "./team",
      sourceRef: { kind: "GitRepository", name: "flux-system" },
      postBuild: { substitute: { A: "b" } },
    },
  }),
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kagent/kagent", {
    spec: {
      chart: {
        spec: { chart: "kagent", version: "0.10.0", sourceRef: { kind: "HelmRepository", name: "kagent" } },
      },
      values: {
        providers: { default: "openAI", openAI: { apiKey: CERTAIN } },
        "kagent-tools": { rbac: { readOnly: true } },
        proxy: { url: "http://p" },
      },
    },
  }),
];
const OTHERS = Object.values(VERSIONS)
  .flat()
  .filter((each) => typeof each === "object");

const manifests = fc
  .tuple(fc.subarray(OTHERS, { maxLength: 5 }), fc.subarray(DEPLOYERS, { maxLength: 1 }))
  .map(([others, deployers]) => JSON.parse(JSON.stringify([...LEAKY, ...others, ...deployers])));
const filesOf = (all) => Object.fromEntries(all.map((each, index) => [`team/${index}.yaml`, yaml([each])]));

function pathsIn(value, path = []) {
  const children = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return children.flatMap(([key, item]) => [[...path, key], ...pathsIn(item, [...path, key])]);
}

const replacement = fc.oneof(
  hostile,
  fc.constantFrom(
    undefined,
    null,
    true,
    -1,
    1.5,
    "",
    "*",
    "${X}",
    "a/b",
    "__proto__",
    [],
    [null],
    {},
    { a: [{}] },
  ),
);
/** Each takes the value at some path, and gives what stands there in its place. */
const mutation = fc.oneof(
  replacement.map((value) => () => value),
  fc.constant((value) => [value]),
  fc.constant((value) => (Array.isArray(value) ? [...value, ...value] : value)),
  hostile.map(
    (text) => (value) => (typeof value === "string" ? `${value} ${text}` : { ...value, [text]: text }),
  ),
);

function mutated(all, edits) {
  return edits.reduce((current, [pick, change]) => {
    const paths = pathsIn(current).filter((path) => path.length > 1);
    return withValue(current, paths[pick % paths.length], change);
  }, all);
}

/** Renders the review in every format, and gives all that was printed. */
function expectSafeToShow(result) {
  const markdown = renderMarkdown(result, { maxBytes: 65_000, link: () => LINK });
  const others = renderText(result, { colour: false }) + renderJson(result) + renderSarif(result);
  expectInert(markdown);
  expect(others).not.toMatch(UNSEEN);
  return markdown + others + JSON.stringify(result, null, 1);
}

const linesWith = (pattern, text) => text.split("\n").filter((line) => pattern.test(line));

test("mutated manifests are reviewed without a crash, a secret shown or Markdown let through", () => {
  const edits = fc.array(fc.tuple(fc.nat(100_000), mutation), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(manifests, edits, (all, chosen) => {
      const [clean, changed] = [filesOf(all), filesOf(mutated(all, chosen))];
      for (const result of [diff(clean, changed), diff(changed, clean)])
        expect(linesWith(new RegExp(`${SECRET}|${CERTAIN}`), expectSafeToShow(result))).toEqual([]);
      expect(linesWith(new RegExp(CERTAIN), expectSafeToShow(diff({}, changed)))).toEqual([]);
    }),
    fuzzRuns(20),
  );
});

test("so are files whose text is damaged", () => {
  const damage = textOf([..."\n\t :-#&*!|>'\"[]{},?%\0", "\n---\n", "<<: ", "\ufeff", "{{ x }}"], 3);
  fc.assert(
    fc.property(manifests, fc.nat(), fc.nat(), damage, (all, file, at, text) => {
      const clean = filesOf(all);
      const [path, content] = Object.entries(clean)[file % all.length];
      const offset = at % content.length;
      expectSafeToShow(
        diff(clean, { ...clean, [path]: content.slice(0, offset) + text + content.slice(offset + 1) }),
      );
    }),
    fuzzRuns(40),
  );
});

test("a value stays hidden when the edit removes the flag that marked it", () => {
  const server = (...args) => [hosted("docs", { cmd: "serve", args })];
  expect(diff(server("--token", SECRET), server("--tok", SECRET)).changes).toMatchObject([
    { after: "`serve --tok [hidden]`" },
  ]);
});

test("the value of a credential's flag is not taken for the package", () => {
  const server = hosted("docs", { cmd: "npx", args: ["--token", SECRET, "docs-mcp"] });
  expect(findings([server]).filter(({ rule }) => rule === "package-not-pinned")).toMatchObject([
    { message: expect.stringContaining("`docs-mcp`") },
  ]);
});
