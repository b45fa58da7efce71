// Sends one signed webhook every 20 ms until told to stop, then reports how long each answer took.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { deliver } from "../test/support/github/webhooks.js";

const MOST_WEBHOOKS = 20_000;
const [{ url, secret, event }] = await once(process, "message");
let stopped = false;
process.once("message", () => (stopped = true));

const timed = async () => {
  const started = performance.now();
  await deliver(url, event, secret);
  return performance.now() - started;
};
// The first request loads this process's HTTP client.
await timed();
const answers = [];
while (!stopped && answers.length < MOST_WEBHOOKS) {
  answers.push(timed());
  await sleep(20);
}
process.send(await Promise.all(answers), () => process.disconnect());
