import { describe, expect, test } from "vitest";
import { diff, PLATFORM } from "../support/manifests.js";
import { needs } from "../support/programs.js";

const agent = (
  name,
  lists = "toolNames: [delete_a]\n          requireApproval: [delete_a]",
) => `apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata:
  name: ${name}
  namespace: agents
spec:
  type: Declarative
  declarative:
    systemMessage: Help.
    tools:
      - type: McpServer
        mcpServer:
          kind: RemoteMCPServer
          name: crm
          ${lists}
`;
const BASE = {
  "base/kustomization.yaml": "resources: [helper.yaml, other.yaml, platform.yaml]",
  "base/helper.yaml": agent("helper"),
  "base/other.yaml": agent("other"),
  "base/platform.yaml": PLATFORM,
  "prod/kustomization.yaml": "resources: [../base]\n",
};
const SERVER = "/spec/declarative/tools/0/mcpServer";
const UNGATE = `- {op: remove, path: ${SERVER}/requireApproval}`;
const GRANT = `- {op: add, path: ${SERVER}/toolNames/-, value: drop_b}`;
const indent = (text, depth) => text.replace(/^/gm, " ".repeat(depth));
const inline = (operation, name = "helper") =>
  `- target: {kind: Agent, name: ${name}}\n  patch: |\n    - {op: add, path: /spec/description, value: x}\n    ${operation}\n`;
const overlay = (text) => ({ "prod/kustomization.yaml": `resources: [../base]\n${text}` });

/** The file and the text of the line that the helper's change of this item points at. */
function shown(before, after, item, both = BASE) {
  const sides = { base: { ...both, ...before }, head: { ...both, ...after } };
  const { changes } = diff(sides.base, sides.head);
  const { path, line, side } = changes.find(
    (each) => each.item === item && each.subject.endsWith("/helper"),
  ).location;
  return [path, sides[side][path].split("\n")[line - 1].trim()];
}

describe.skipIf(needs("kustomize"))("a patched value points at the patch", () => {
  const flux = (more) =>
    `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a, namespace: flux-system}\nspec:\n  path: ./prod\n${indent(more, 2)}`;
  const argo = (more) =>
    `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a, namespace: argocd}\nspec:\n  source:\n    path: prod\n    kustomize:\n${indent(more, 6)}`;

  describe.each([
    ["removed", UNGATE, "delete_a"],
    ["set", GRANT, "drop_b"],
  ])("%s", (_verb, operation, item) => {
    const patches = `patches:\n${inline(operation)}`;

    test("inline, beside a patch of another agent", () => {
      const head = overlay(patches + inline(`${operation} # other`, "other"));
      expect(shown({}, head, item)).toEqual(["prod/kustomization.yaml", operation]);
    });

    test("in a file, while the source is edited elsewhere", () => {
      const head = {
        ...overlay("patches: [{path: p.yaml, target: {kind: Agent}}]"),
        "prod/p.yaml": `# why\n${operation}`,
        "base/helper.yaml": agent("helper").replace("Help.", "Assist."),
      };
      expect(shown({}, head, item)).toEqual(["prod/p.yaml", operation]);
    });

    test("in a component that was there, and is now used", () => {
      const both = { ...BASE, "open/kustomization.yaml": `kind: Component\n${patches}` };
      expect(shown({}, overlay("components: [../open]"), item, both)).toEqual([
        "open/kustomization.yaml",
        operation,
      ]);
    });

    test.each([
      ["Flux", flux],
      ["Argo CD", argo],
    ])("by %s", (_name, deployer) => {
      expect(shown({ "a.yaml": deployer("") }, { "a.yaml": deployer(patches) }, item)).toEqual([
        "a.yaml",
        operation,
      ]);
    });
  });

  test("a strategic patch that restates a list", () => {
    const head = {
      ...overlay("patches: [{path: p.yaml}]"),
      "prod/p.yaml": agent("helper", "toolNames: [delete_a, drop_b]"),
    };
    expect(shown({}, head, "delete_a")).toEqual(["prod/p.yaml", "mcpServer:"]);
    expect(shown({}, head, "drop_b")).toEqual(["prod/p.yaml", "toolNames: [delete_a, drop_b]"]);
  });

  test("a patch that is taken away", () => {
    expect(shown(overlay(`patches:\n${inline(GRANT)}`), {}, "drop_b")).toEqual([
      "prod/kustomization.yaml",
      GRANT,
    ]);
  });

  test("but not when the source itself is edited", () => {
    const head = {
      ...overlay(`patches:\n${inline(UNGATE, "other")}`),
      "base/helper.yaml": agent("helper", "toolNames: [delete_a]"),
    };
    expect(shown({}, head, "delete_a")).toEqual(["base/helper.yaml", "requireApproval: [delete_a]"]);
  });
});

test.skipIf(needs("helm"))("a Helm value points at its own line, and not at the file's first edit", () => {
  const chart = {
    "platform.yaml": PLATFORM,
    "chart/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
    "chart/templates/a.yaml": agent(
      "helper",
      "toolNames: {{ toJson .Values.tools }}\n          requireApproval: {{ toJson .Values.gated }}",
    ),
  };
  const before = { "chart/values.yaml": "note: a\ntools:\n- delete_a\ngated:\n- delete_a # gate\n" };
  const after = { "chart/values.yaml": "note: b\ntools:\n- delete_a\n- drop_b\ngated: []\n" };
  expect(shown(before, after, "drop_b", chart)).toEqual(["chart/values.yaml", "- drop_b"]);
  expect(shown(before, after, "delete_a", chart)).toEqual(["chart/values.yaml", "- delete_a # gate"]);
});
