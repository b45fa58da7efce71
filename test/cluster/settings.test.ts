import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { listAgents } from "../../src/queries/agents.js";
import { deployment, serviceFor } from "../support/dependencies.js";
import { agent, configMap, diff, NOW, remote, tools, tree } from "../support/manifests.js";

const server = ({ files = {}, ...container }) => [
  agent("sales", { tools: [tools("crm", ["get_a"])] }),
  remote("crm", { url: "http://crm-mcp.team.svc/mcp" }),
  serviceFor("crm-mcp"),
  configMap("files", files),
  deployment("crm-mcp", {
    containers: [{ name: "server", image: "acme/server:1", ...container }],
    volumes: [{ name: "files", configMap: { name: "files" } }],
  }),
];
const config = (value) => ({ files: { "server.yaml": stringify(value) } });
const risks = (before, after) => diff(server(before), server(after)).changes.map(({ risk }) => risk);

describe("an edit of a server's settings", () => {
  it.each([
    ["a package's version", { args: ["@acme/mcp@1.0.0"] }, { args: ["@acme/mcp@1.1.0"] }, "medium"],
    [
      "a Python package's version",
      { args: ["--from=mcp[cli]==1.0"] },
      { args: ["--from=mcp[cli]==1.1"] },
      "medium",
    ],
    ["an address after a user", { args: ["pg://app@10.0.0.1"] }, { args: ["pg://app@10.0.0.2"] }, "high"],
    ["listening on all interfaces", {}, { env: [{ name: "HOST", value: "0.0.0.0" }] }, "medium"],
    ["the same for an admin port", {}, { env: [{ name: "ADMIN_HOST", value: "0.0.0.0" }] }, "high"],
    [
      "an address after a user, with no scheme",
      { args: ["app@10.0.0.1"] },
      { args: ["app@10.0.0.2"] },
      "high",
    ],
    ["an empty list of allowed tools, removed", config({ a: 1, allowedTools: [] }), config({ a: 1 }), "high"],
    [
      "a list of allowed tools, emptied",
      config({ allowedTools: ["a"] }),
      config({ allowedTools: [] }),
      "high",
    ],
    [
      "a shorter list of allowed tools",
      config({ allowedTools: ["a", "b"] }),
      config({ allowedTools: ["a"] }),
      "low",
    ],
  ])("rates %s", (_name, before, after, risk) => {
    expect(risks(before, after)).toEqual([risk]);
  });
});

// The short ones look like any other word, so only where they stand gives them away.
describe.each(["hunter2", "correcthorse", "Zq81hTk3Lm9Xw27Bv"])("the secret %s", (value) => {
  it.each(
    Object.entries({
      "a flag": { args: [`--token=${value}`] },
      "the word after a flag": { args: ["--api-key", value] },
      "the word after -p": { args: ["-p", value] },
      "a word joined to -p": { args: [`-p${value}`] },
      "a header argument": { args: ["--header", `X-Key: ${value}`] },
      "a user argument": { args: ["--user", `me:${value}`] },
      "a URL": { args: [`pg://me:${value}@10.0.0.1`] },
      "an address": { args: [`me:${value}@10.0.0.1`] },
      "a script": { command: ["sh", "-c", `login ${value} && npx server@1.0.0`] },
      "a variable": { env: [{ name: "DB_PASSWORD", value }] },
      "a URL's path": { env: [{ name: "HOOK", value: `https://example.com/${value}` }] },
      "a text file": { files: { ".env": `KEY=${value}` } },
      "a key of a file": config({ password: value }),
      "a map of secrets": config({ secrets: { github: value } }),
      "a credential's value": config({ apiKey: { value } }),
      "a map of headers": config({ headers: { "X-Tenant": value } }),
      "a list of headers": config({ set: [{ name: "Authorization", value }] }),
      "a list of variables": config({ env: [{ key: "TOKEN", text: value }, `TOKEN=${value}`] }),
      "arguments in a file": config({ flags: ["--token", value] }),
    }),
  )("is not shown from %s", (_name, settings) => {
    const [without, within] = [server({}), server(settings)];
    const reviews = [diff(without, within), diff(within, without)];
    expect(reviews.map(({ changes }) => changes.length)).not.toContain(0);
    expect(JSON.stringify([reviews, listAgents({ tree: tree(within), now: NOW })])).not.toContain(value);
  });
});

it("shows the name of a model, which would otherwise pass for a key", () => {
  const { changes } = diff(
    server({}),
    server({ env: [{ name: "OPENAI_MODEL", value: "gpt-4.1-mini-2025" }] }),
  );
  expect(changes.map(({ summary }) => summary)).toEqual([expect.stringContaining("`gpt-4.1-mini-2025`")]);
});

it.each([
  ["otel.observability.svc:4317", true],
  ["hooks.example.com/services/T01/B02/Zq81hTk3", false],
])("shows an endpoint with no scheme only if it has no path: %s", (value, isShown) => {
  const { changes } = diff(server({}), server({ env: [{ name: "ALERT_ENDPOINT", value }] }));
  expect(changes.map(({ summary }) => summary.includes(value))).toEqual([isShown]);
});
