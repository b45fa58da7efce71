// Times `audit` of 1,000 merged pull requests on the stand-in for GitHub, and counts its API calls.
// Usage: npm run build && node bench/audit.js. `npm run bench` prints the same rows.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { readCredentials } from "../dist/app/config.js";
import { bindingOf, hiddenRecord } from "../dist/gate/approvals/record.js";
import { git } from "../test/support/github/git.js";
import { startGitHub } from "../test/support/github/index.js";
import { Pull } from "../test/support/github/pull.js";

const [PULLS, AGENTS] = [1000, 50];
const COMMAND = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const range = (length) => Array.from({ length }, (_, index) => index);
const manifest = (kind, name, spec) =>
  JSON.stringify({ apiVersion: "kagent.dev/v1alpha2", kind, metadata: { name, namespace: "team" }, spec });

function agent(index, toolNames) {
  const tools = [{ type: "McpServer", mcpServer: { kind: "RemoteMCPServer", name: "crm", toolNames } }];
  const declarative = { runtime: "go", modelConfig: "llm", systemMessage: "Be brief.", tools };
  return manifest("Agent", `agent-${index}`, { type: "Declarative", declarative });
}

const FILES = {
  "llm.yaml": manifest("ModelConfig", "llm", {
    provider: "Ollama",
    model: "large",
    ollama: { host: "ollama" },
  }),
  "crm.yaml": manifest("RemoteMCPServer", "crm", { description: "CRM", url: "http://crm.team.svc/mcp" }),
  ...Object.fromEntries(range(AGENTS).map((index) => [`agent-${index}.yaml`, agent(index, ["get_contact"])])),
};

/** Each gives one agent one tool that writes. One run of git makes them all. */
function squashCommits(repository) {
  const script = range(PULLS).map((index) => {
    const content = agent(index % AGENTS, ["get_contact", `update_${index}`]);
    return [
      `commit refs/heads/main\nmark :${index + 1}\ncommitter author <author@example.com> 1700000000 +0000\ndata 0`,
      ...(index === 0 ? [`from ${repository.tip("main")}`] : []),
      `M 100644 inline agent-${index % AGENTS}.yaml\ndata ${content.length}\n${content}\nget-mark :${index + 1}\n`,
    ].join("\n");
  });
  return git(repository.directory, ["fast-import", "--quiet"], script.join("")).split("\n");
}

/** As the App would have left them: approved, green, and with a signed decision. */
function addMergedPulls(github, repository) {
  const key = readCredentials(github.env).privateKey;
  let before = repository.tip("main");
  for (const [index, commit] of squashCommits(repository).entries()) {
    const number = index + 1;
    const pull = new Pull({
      repository,
      number,
      author: "author",
      base: "main",
      head: commit,
      state: "closed",
    });
    repository.pulls.set(number, pull);
    const at = github.tick();
    pull.reviews.push({ user: github.user("reviewer"), state: "APPROVED", submitted_at: at });
    const run = { name: "kagent-review", conclusion: "success", started_at: at, completed_at: at };
    repository.checkRuns.push({
      ...run,
      id: github.nextId(),
      head_sha: commit,
      output: { summary: "Approved" },
    });
    pull.merged = { commits: [commit], by: "author", at };
    repository.moves.push({
      ref: "refs/heads/main",
      before,
      after: commit,
      activity_type: "pr_merge",
      timestamp: at,
    });
    const [subject, item] = [`Agent/team/agent-${index % AGENTS}`, `update_${index}`];
    const summary = `It can now call \`${item}\`.`;
    const widening = { kind: "tool-added", subject, affects: [], item, summary, risk: "high" };
    const decision = {
      ...{ commit, before, head: commit, target: "main", toDefaultBranch: true, at: Date.parse(at) },
      ...{ author: "author", mergedBy: "author", outcome: "approved", approvers: ["reviewer"] },
      widenings: [{ ...widening, environments: ["default"], needsApproval: true }],
    };
    const signer = { key, binding: bindingOf(repository.id, number) };
    const record = hiddenRecord({ version: 1, showings: [], reviews: {}, decision }, signer);
    pull.addComment(`${github.app.slug}[bot]`, `<!-- kagent-review -->\n\n${summary}${record}`);
    before = commit;
  }
}

export async function auditRows(row) {
  const github = await startGitHub();
  try {
    const repository = github.createRepository(FILES);
    addMergedPulls(github, repository);
    const token = { GITHUB_API_URL: github.apiUrl, GITHUB_TOKEN: github.tokenOf("auditor") };
    for (const [how, env, record, outcome, mostCalls] of [
      ["from signed records", github.env, "verified", "approved", 50],
      ["worked out again from git", token, "unverifiable", "check-passed", 70],
    ]) {
      github.calls.length = 0;
      const start = performance.now();
      const { stdout } = await promisify(execFile)(
        process.execPath,
        [COMMAND, "audit", repository.fullName, "--since=2026-01-01", "--format=json"],
        { env: { PATH: process.env.PATH, ...env }, maxBuffer: Infinity },
      );
      const seconds = (performance.now() - start) / 1000;
      const { rows } = JSON.parse(stdout);
      const isRight = (each, index) =>
        each.item === `update_${index}` && each.record === record && each.outcome === outcome;
      if (rows.length !== PULLS || !rows.every(isRight)) throw new Error(`The audit ${how} is wrong.`);
      const calls = github.calls.length;
      row(
        `\`audit\` of 1,000 merged pull requests, ${how}`,
        `${seconds.toFixed(1)} s, ${calls} API calls`,
        calls,
        mostCalls,
      );
    }
  } finally {
    await github.close();
  }
}

if (process.argv[1] === import.meta.filename) {
  await auditRows((name, measured, value, most) => {
    console.log(`${name}: ${measured} (at most ${most})`);
    if (value > most) process.exitCode = 1;
  });
}
