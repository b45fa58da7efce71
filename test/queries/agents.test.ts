import { describe, expect, it } from "vitest";
import { listAgents } from "../../src/queries/agents.js";
import { agentsMarkdown, agentsText } from "../../src/report/agents.js";
import { SALES, stack } from "../support/dependencies.js";
import { agent, NOW, subAgent, tree } from "../support/manifests.js";

const all = [
  ...SALES,
  agent("desk", { tools: [subAgent("sales")] }),
  ...Object.values(stack("crm")),
  ...Object.values(stack("shop")),
];
const list = (name, tool?) => listAgents({ tree: tree(all), name, tool, now: NOW });
const behind = ({ agents: [{ dependencies }] }) =>
  Object.fromEntries(dependencies.map((each) => [each.subject, each.behind.map(({ subject }) => subject)]));

describe("what stands behind an agent's servers and model", () => {
  it("is listed for each, without what the agent does not reach", () => {
    const found = behind(list("sales"));
    expect(found["ModelConfig/team/llm"]).toEqual(["Secret/team/llm-key"]);
    expect(found["RemoteMCPServer/team/wiki"]).toEqual([
      "MCPServer/team/crm-hive",
      "MCPToolConfig/team/crm-filter",
    ]);
    expect(found["RemoteMCPServer/team/crm"]).toEqual(
      expect.arrayContaining([
        "Gateway/team/crm-gate",
        "HTTPRoute/team/crm-route",
        "AgentgatewayPolicy/team/crm-policy",
        "Deployment/team/crm-mcp",
        "ExternalSecret/team/crm-pull",
      ]),
    );
    expect(JSON.stringify(found)).not.toContain("shop");
  });

  it("covers the servers of sub-agents, and with a tool only that tool's", () => {
    expect(Object.keys(behind(list("desk", "get_a")))).toEqual([
      "RemoteMCPServer/team/crm",
      "RemoteMCPServer/team/wiki",
    ]);
  });

  it("is shown with its images in text and Markdown", () => {
    const listed = list("sales");
    expect(agentsMarkdown(listed)).toContain(
      "Deployment `crm-mcp` (`ghcr.io/acme/server`, `ghcr.io/acme/guard`)",
    );
    expect(agentsText(listed.agents)).toMatch(/behind .?wiki.?: MCPServer .?crm-hive/i);
  });
});
