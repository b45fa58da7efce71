import { expect, onTestFinished, test } from "vitest";
import { startAppProcess } from "../support/github/app-process.js";
import { standIn } from "../support/github/fixtures.js";
import { until } from "../support/until.js";

const SERVER = `apiVersion: kagent.dev/v1alpha2
kind: RemoteMCPServer
metadata: { name: wiki, namespace: kagent }
spec:
  description: The wiki
  url: http://wiki.kagent.svc:8080/mcp
`;

const GATED = `apiVersion: kagent.dev/v1alpha2
kind: Agent
metadata: { name: librarian, namespace: kagent }
spec:
  type: Declarative
  description: Keeps the wiki tidy
  declarative:
    modelConfig: default-model-config
    systemMessage: Keep the wiki tidy.
    tools:
      - type: McpServer
        mcpServer:
          apiGroup: kagent.dev
          kind: RemoteMCPServer
          name: wiki
          requireApproval: [delete_page]
          toolNames: [search_pages, delete_page]
`;
const UNGATED = GATED.replace(/.*requireApproval.*\n/, "");
const PASSWORD = "c3VwZXItc2VjcmV0LXZhbHVlLTEyMzQ1Njc4OTA";

const concluded = (pull, conclusion) => until(() => expect(pull.check?.conclusion).toBe(conclusion));

test("a pull request goes from signed webhook to comment and check, through three pushes", async () => {
  const { github, repository } = await standIn({ "server.yaml": SERVER, "agent.yaml": GATED });
  const app = await startAppProcess(github, { LOG_LEVEL: "trace" });
  onTestFinished(() => app.child.kill("SIGKILL"));

  const pull = await repository.openPull({ "agent.yaml": UNGATED }, { source: repository.fork("author") });
  await concluded(pull, "action_required");
  expect(pull.appComments[0].body).toMatch(/High risk[^]*librarian[^]*delete_page/);
  expect(pull.check.annotations).toMatchObject([
    {
      path: "agent.yaml",
      title: "approval-removed (high risk)",
      message: expect.stringContaining("delete_page"),
    },
    { path: "agent.yaml", title: "dangerous-tool-ungated" },
  ]);
  expect(github.calls.length).toBeLessThanOrEqual(12);

  await pull.push({
    "server.yaml": `${SERVER}  headersFrom:\n    - { name: Authorization, value: Bearer ${PASSWORD} }\n`,
    "broken.yaml": GATED.replace("kagent }", "kagent"),
  });
  await concluded(pull, "failure");
  expect(pull.check.annotations).toContainEqual(
    expect.objectContaining({ path: "broken.yaml", annotation_level: "failure" }),
  );

  await pull.push({ "server.yaml": SERVER, "agent.yaml": GATED, "broken.yaml": null });
  app.child.kill("SIGTERM");
  expect(await app.exited).toBe(0);
  expect(pull.check.conclusion).toBe("success");
  expect(pull.appComments.map(({ body }) => body.includes("delete_page"))).toEqual([false]);

  const written = app.output + JSON.stringify(repository.checkRuns);
  const secrets = [...github.tokens.keys(), github.webhookSecret, PASSWORD, "PRIVATE KEY"];
  expect(secrets.filter((secret) => written.includes(secret))).toEqual([]);
});

test("it refuses to start without a webhook secret", async () => {
  const { github } = await standIn();
  const app = await startAppProcess(github, { WEBHOOK_SECRET: "" });
  onTestFinished(() => app.child.kill("SIGKILL"));
  expect(await app.exited).toBe(2);
  expect(app.output).toContain("WEBHOOK_SECRET must be set");
});
