import { createAppAuth } from "@octokit/auth-app";
import type { Octokit } from "@octokit/rest";
import { quietClient } from "../../github/quiet-client.js";
import { InputError } from "../../model/errors.js";
import { textAt } from "../../model/values.js";
import { readConfig, type Config } from "../config.js";
import { asking, fail, ok, type Diagnosis } from "./diagnosis.js";
import { examineGrants, examineInstallation } from "./grants.js";
import { examineLabels, LABELS } from "./labels.js";
import { examinePolicy } from "./policy.js";
import { examinePrograms } from "./programs.js";
import { examineRedis } from "./redis.js";
import { examineRequiredCheck, REQUIRED_CHECK, type RepositoryName } from "./required-check.js";
import { examineDelivery, examineWebhook, SET_WEBHOOK } from "./webhook.js";

const WRONG_KEY =
  "Check APP_ID, GHE_HOST and this machine's clock, or generate a new private key in the App's settings.";

export async function examine(env: NodeJS.ProcessEnv, repository?: RepositoryName): Promise<Diagnosis[]> {
  const redisUrl = env.REDIS_URL?.trim();
  return [
    ...examinePrograms(),
    ...(redisUrl ? [await examineRedis(redisUrl)] : []),
    ...(await examineConfigured(env, repository)),
  ];
}

async function examineConfigured(env: NodeJS.ProcessEnv, repository?: RepositoryName): Promise<Diagnosis[]> {
  try {
    const config = readConfig(env);
    return await asking("credentials", () => examineApp(config, repository), {
      401: WRONG_KEY,
      404: WRONG_KEY,
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const fix = "Set the server's variables. `setup` writes a file of credentials for `node --env-file`.";
    return [fail("configuration", error.message, fix)];
  }
}

async function examineApp(config: Config, repository?: RepositoryName): Promise<Diagnosis[]> {
  const { baseUrl, appId, privateKey } = config;
  const client = quietClient({ baseUrl, authStrategy: createAppAuth, auth: { appId, privateKey } });
  const { data: app } = await client.rest.apps.getAuthenticated();
  const install = `Install the App at ${textAt(app, "html_url")}/installations/new`;
  return [
    ok("credentials", `App ${appId}, ${textAt(app, "slug")}`),
    examineGrants(app),
    ...(await asking("webhook", () => examineWebhook(client), { 404: SET_WEBHOOK })),
    ...(await asking("latest delivery", () => examineDelivery(client), { 404: SET_WEBHOOK })),
    ...(await asking(
      "installation",
      () => (repository ? examineRepository(client, config, repository) : examineAccounts(client, install)),
      { 404: `Check the repository's name. ${install}` },
    )),
    ...(await Promise.all(config.policyNames.map((name) => examinePolicy(client, config, name)))).flat(),
  ];
}

async function examineAccounts(client: Octokit, install: string): Promise<Diagnosis[]> {
  const installations = await client.paginate(client.rest.apps.listInstallations, { per_page: 100 });
  return installations.length > 0
    ? installations.map(examineInstallation)
    : [fail("installation", "the App is not installed anywhere", install)];
}

async function examineRepository(
  client: Octokit,
  { baseUrl, appId }: Config,
  repository: RepositoryName,
): Promise<Diagnosis[]> {
  const { data: installation } = await client.rest.apps.getRepoInstallation(repository);
  const reading = async (permissions: Record<string, "read">): Promise<Octokit> => {
    const { data } = await client.rest.apps.createInstallationAccessToken({
      installation_id: installation.id,
      permissions: { metadata: "read", contents: "read", ...permissions },
    });
    return quietClient({ baseUrl, auth: data.token });
  };
  const required = await asking(
    REQUIRED_CHECK,
    async () => [await examineRequiredCheck(await reading({}), repository, appId)],
    {
      403: "Check that the installation is active, and that your GitHub plan has rulesets for this repository.",
      404: "Push a first commit to the default branch.",
    },
  );
  const labels = await asking(LABELS, async () =>
    examineLabels(await reading({ pull_requests: "read" }), repository),
  );
  return [examineInstallation(installation), ...required, ...labels];
}
