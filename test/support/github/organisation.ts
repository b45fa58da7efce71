import { inflateRawSync } from "node:zlib";
import { agent, model, remote, secret, tools, yaml } from "../manifests.js";
import { runningApp } from "./app.js";

export const POLICY = { POLICY_REPOSITORY: "other/rules, ACME/policy" };

/** A running App whose repository is under `acme/policy`. With null, that does not exist. */
export async function underPolicy(text, settings = "", files = {}) {
  const app = await runningApp(settings, files, POLICY);
  const create = (name, content, visibility = "private") =>
    Object.assign(app.github.createRepository(content, { fullName: `acme/${name}` }), { visibility });
  const policy = text === null ? undefined : create("policy", { "policy.yml": text });
  return { ...app, create, policy };
}

export const server = (name, spec = {}) => ({
  [`${name}.yaml`]: yaml(remote(`shared/${name}`, { allowedNamespaces: { from: "All" }, ...spec })),
});

/** A team's agent in its own namespace, which uses one of the platform's servers. */
export const teamFiles = (team, serverName, names = ["get_a"]) => ({
  [`${team}-bot.yaml`]: yaml([
    model(`${team}/llm`),
    secret(`${team}/llm-key`),
    agent(`${team}/${team}-bot`, { tools: [tools(serverName, names, { namespace: "shared" })] }),
  ]),
});

/** A platform with two servers, and two teams that use one each. */
export async function linkedRepositories() {
  const app = await underPolicy('together: [[acme/platform, "acme/team-*"]]\n');
  return {
    ...app,
    platform: app.create("platform", { ...server("ledger"), ...server("wiki") }),
    payroll: app.create("team-payroll", teamFiles("payroll", "ledger")),
    support: app.create("team-support", teamFiles("support", "wiki")),
  };
}

/** All that a reader of the pull request can get, with the hidden record unpacked. */
export function everythingShown(pull) {
  const records = pull.appComments.flatMap(({ body }) => /record ([\w-]+)\./.exec(body)?.[1] ?? []);
  const unpacked = records.map((each) => inflateRawSync(Buffer.from(each, "base64url")).toString());
  return JSON.stringify([pull.comments, pull.reviews, pull.reviewComments, pull.checkRuns, unpacked]);
}
