import type { Octokit } from "@octokit/rest";
import { readAppManifest, WEBHOOK_PATH } from "../../github/app-manifest.js";
import { textAt } from "../../model/values.js";
import { fail, ok, warn, type Diagnosis } from "./diagnosis.js";

export const SET_WEBHOOK = `In the App's settings, make the webhook active, with the URL https://YOUR_HOST${WEBHOOK_PATH}`;

export async function examineWebhook(client: Octokit): Promise<Diagnosis[]> {
  const { data } = await client.rest.apps.getWebhookConfigForApp();
  const topic = "webhook";
  if (!data.url || !URL.canParse(data.url)) return [fail(topic, "it has no URL", SET_WEBHOOK)];
  const { origin, pathname, protocol } = new URL(data.url);
  // A proxy's token may be in the rest.
  const shown = origin + pathname;
  if (shown === readAppManifest().hook_attributes.url || !pathname.endsWith(WEBHOOK_PATH))
    return [fail(topic, `${shown} is not where the server listens`, SET_WEBHOOK)];
  if (!data.secret)
    return [fail(topic, "it has no secret", "In the App's settings, set it to the value of WEBHOOK_SECRET.")];
  if (protocol !== "https:" || textAt(data, "insecure_ssl") === "1")
    return [warn(topic, `${shown} is not protected by TLS`, "Use https, with SSL verification on.")];
  return [ok(topic, shown)];
}

/** GitHub never shows the secret, so only a delivery tells whether it is ours. */
export async function examineDelivery(client: Octokit): Promise<Diagnosis[]> {
  const [latest] = (await client.rest.apps.listWebhookDeliveries({ per_page: 1 })).data;
  const topic = "latest delivery";
  if (!latest) return [warn(topic, "there is none", "Open a pull request, then run doctor again.")];
  const status = latest.status_code;
  if (status >= 200 && status < 300) return [ok(topic, `answered ${status}`)];
  const fix = [400, 401].includes(status)
    ? "Make WEBHOOK_SECRET the same as the App's webhook secret."
    : "Start the server where GitHub can reach it.";
  return [
    fail(
      topic,
      `it failed: ${latest.status}`,
      `${fix} Then redeliver it in the App's settings, under Advanced.`,
    ),
  ];
}
