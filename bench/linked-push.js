// Counts what the App does after a push to a platform that 40 teams' repositories are linked to.
// Usage: npm run build && node bench/linked-push.js. `npm run bench` prints the same rows.
import { ProbotOctokit } from "probot";
import { readConfig } from "../dist/app/config.js";
import { startServer } from "../dist/app/server.js";
import { engineInThisThread } from "../dist/gate/review-mirror.js";
import { startGitHub } from "../test/support/github/index.js";

const [TEAMS, AGENTS, SERVERS] = [40, 100, 10];
// Probot otherwise keeps writes a second apart.
const Unthrottled = ProbotOctokit.defaults((options) => ({ ...options, throttle: { enabled: false } }));
const range = (length) => Array.from({ length }, (_, index) => index);
const file = (kind, namespace, name, spec) => ({
  [`${namespace}/${name}.yaml`]: JSON.stringify({
    apiVersion: "kagent.dev/v1alpha2",
    kind,
    metadata: { name, namespace },
    spec,
  }),
});

const serverFile = (index, from = "All") =>
  file("RemoteMCPServer", "shared", `server-${index}`, {
    description: "Shared",
    url: `http://server-${index}.shared.svc/mcp`,
    allowedNamespaces: { from },
  });

function agentFile(team, index, toolNames = ["get_contact"]) {
  const mcpServer = {
    kind: "RemoteMCPServer",
    namespace: "shared",
    name: `server-${team % SERVERS}`,
    toolNames,
  };
  return file("Agent", `team-${team}`, `agent-${index}`, {
    type: "Declarative",
    declarative: {
      runtime: "go",
      modelConfig: "llm",
      systemMessage: "Be brief.",
      tools: [{ type: "McpServer", mcpServer }],
    },
  });
}

const teamFiles = (team) =>
  Object.assign(
    file("ModelConfig", `team-${team}`, "llm", {
      provider: "Ollama",
      model: "large",
      ollama: { host: "ollama" },
    }),
    ...range(AGENTS).map((index) => agentFile(team, index)),
  );

/** Each team has one open pull request, which adds an agent. A tenth of the teams use the server that is then closed. */
export async function linkedPushRows(row) {
  const github = await startGitHub();
  const create = (name, files) => github.createRepository(files, { fullName: `acme/${name}` });
  create("policy", { "policy.yml": 'together: [[acme/platform, "acme/team-*"]]\n' });
  const platform = create("platform", Object.assign({}, ...range(SERVERS).map((index) => serverFile(index))));
  const teams = range(TEAMS).map((team) => create(`team-${team}`, teamFiles(team)));
  const engine = engineInThisThread();
  let reviewed = new Set();
  const review = (request) => {
    reviewed.add(request.organisation.repository);
    return engine.review(request);
  };
  const config = readConfig({ ...github.env, LOG_LEVEL: "fatal", POLICY_REPOSITORY: "acme/policy" });
  const server = await startServer(config, { ...engine, review }, Unthrottled);
  github.webhookUrl = server.webhookUrl;
  async function measured(action) {
    [github.calls.length, reviewed] = [0, new Set()];
    const result = await action();
    await server.queue.drain();
    return { result, calls: github.calls.length };
  }
  try {
    const pulls = [];
    for (const [team, repository] of teams.entries())
      pulls.push((await measured(() => repository.openPull(agentFile(team, AGENTS)))).result);
    if (pulls.some(({ check }) => check.conclusion !== "success"))
      throw new Error("A pull request did not pass.");
    const next = await measured(() => pulls[0].push(agentFile(0, AGENTS, ["get_contact", "list_deals"])));
    row(`API calls for a review with ${TEAMS} linked repositories`, next.calls, next.calls, 18);

    const { calls } = await measured(() => platform.push(serverFile(0, "Same")));
    const readers = pulls.filter((_, team) => team % SERVERS === 0);
    if (readers.some(({ check }) => check.conclusion !== "failure")) throw new Error("A stale check stayed.");
    const again = teams.filter(({ fullName }) => reviewed.has(fullName)).length;
    row(
      `Pull requests reviewed after a push to the platform, of ${TEAMS}, of which ${readers.length} read what changed`,
      `${again}, with ${calls} API calls in all`,
      again,
      readers.length,
    );
  } finally {
    await server.stop();
    await github.close();
  }
}

if (process.argv[1] === import.meta.filename) {
  await linkedPushRows((name, measured, value, most) => {
    console.log(`${name}: ${measured} (at most ${most})`);
    if (value > most) process.exitCode = 1;
  });
}
