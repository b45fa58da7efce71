// Sends the real server a bad day, on loopback, and checks that every pull request ends right.
// Usage: npm run bench:load [-- [one] [redis] [day] [memory] [latency] [sweep]]. docs/operating.md has the method.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startAppProcess } from "../test/support/github/app-process.js";
import { startGitHub } from "../test/support/github/index.js";
import { startRedis } from "../test/support/redis.js";
import { sweepPhase } from "./load/sweep.js";
import { agentFile, repositoryFiles } from "./manifests.js";

const [REPOSITORIES, PULLS_EACH, DELIVERIES, FAULT_SHARE, PATIENCE_MS] = [40, 5, 1000, 0.05, 480_000];
/** Longer than the time between sweeps, so that a review which is still to come would show. */
const CALM_MS = 22_000;
const MEMORY_ROUNDS = Number(process.env.MEMORY_ROUNDS ?? 18);
if (!(MEMORY_ROUNDS >= 9)) throw new Error("MEMORY_ROUNDS must be at least 9.");
const [MOST_GROWTH, MOST_P99_MS] = [1.05, 100];
const EDITS = [
  { tools: ["list_notes"], conclusion: "success" },
  { tools: ["delete_contact"], conclusion: "action_required" },
  { tools: [true], conclusion: "failure" },
];

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const residentMb = ({ child }) =>
  Math.round(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] / 1024);

/** Each pull request is opened with one verdict and pushed to another, so that a stale check is a wrong one. */
async function openPulls(github) {
  const pulls = [];
  for (let index = 0; index < REPOSITORIES; index++) {
    const repository = github.createRepository(repositoryFiles(3), { installationId: index + 1 });
    for (let number = 0; number < PULLS_EACH; number++) {
      const [first, last] = [0, 1].map((step) => EDITS[(pulls.length + step) % EDITS.length]);
      const pull = await repository.openPull(agentFile(0, first.tools));
      await pull.push(agentFile(0, last.tools));
      pulls.push({ pull, conclusion: last.conclusion });
    }
  }
  return pulls;
}

/** A lost event is lost with all its copies. */
function deliveriesOf(events) {
  const kept = events.filter(() => random() >= FAULT_SHARE);
  const all = Array.from({ length: DELIVERIES }, (_, index) => ({
    event: kept[index % kept.length],
    order: random(),
  }));
  return all.sort((a, b) => a.order - b.order).map(({ event }) => event);
}

async function startProcesses(github, redis) {
  const env = {
    SWEEP_SECONDS: "20",
    SWEEP_CALLS: "3000",
    TAKEOVER_SECONDS: "15",
    LOG_LEVEL: "info",
    ...(redis && { REDIS_URL: redis.url }),
  };
  const start = (role, name) =>
    startAppProcess(github, { ...env, CACHE_DIR: join(github.directory, name) }, ["--role", role]);
  if (!redis) return { all: [await start("all", "cache")], restart: () => start("all", "cache") };
  return {
    all: [await start("worker", "one"), await start("worker", "two"), await start("web", "web")],
    restart: () => start("worker", "one"),
  };
}

/** Timed from a process of its own, since this one is busy being GitHub. */
async function latencyDuringLargeReview(github) {
  const repository = github.createRepository(repositoryFiles(5000), { installationId: 999 });
  const sender = fork(new URL("send-webhooks.js", import.meta.url));
  const started = Date.now();
  const pull = await repository.openPull(agentFile(7, ["delete_contact"]));
  sender.send({ url: github.webhookUrl, secret: github.webhookSecret, event: github.events[0] });
  while (!pull.check?.conclusion && Date.now() - started < PATIENCE_MS) await sleep(100);
  const seconds = (Date.now() - started) / 1000;
  sender.send("stop");
  const [times] = await once(sender, "message");
  times.sort((a, b) => a - b);
  return {
    conclusion: pull.check?.conclusion,
    seconds,
    webhooks: times.length,
    p99Ms: Math.round(times[Math.ceil(times.length * 0.99) - 1]),
  };
}

const isRight = ({ pull, conclusion }) =>
  pull.check?.conclusion === conclusion &&
  pull.appComments.length === 1 &&
  pull.appComments[0].body.includes(pull.head.slice(0, 7));

/** Waits until `holds` has been true for `calmMs` on end, and gives the time at which it became so. */
async function settled(holds, calmMs = 0) {
  const started = Date.now();
  let since = started;
  while (Date.now() - started < PATIENCE_MS) {
    if (!holds()) since = Date.now();
    else if (Date.now() - since >= calmMs) break;
    await sleep(250);
  }
  return since;
}

async function badDay(github, pulls, crash) {
  for (const afterEffect of [false, true])
    github.fail((route) => route !== "git" && random() < FAULT_SHARE / 2, { times: Infinity, afterEffect });
  const started = Date.now();
  for (const [index, event] of deliveriesOf(github.events).entries()) {
    if (index === DELIVERIES / 2) await crash();
    await github.deliver(event).catch(() => {});
  }
  const ended = await settled(() => pulls.every(isRight), CALM_MS);
  github.faults.length = 0;
  return {
    right: pulls.filter(isRight).length,
    seconds: Math.round((ended - started) / 1000),
    failedCalls: `${github.calls.filter(({ status }) => status === 502).length} of ${github.calls.length}`,
  };
}

/** The memory of all processes, after each time that every pull request has been reviewed again. */
async function memoryByRound(pulls, processes) {
  const megabytes = [];
  for (let round = 0; round < MEMORY_ROUNDS; round++) {
    const earlier = new Set(pulls.map(({ pull }) => pull.check));
    for (const { pull } of pulls) await pull.rerunCheck();
    await settled(() => pulls.every((each) => !earlier.has(each.pull.check) && isRight(each)));
    megabytes.push(processes.reduce((total, each) => total + residentMb(each), 0));
  }
  return megabytes;
}

/** The first third warms up. Single readings swing with garbage collection, so the other two are compared by their means. */
function growthOf(megabytes) {
  const third = Math.floor(megabytes.length / 3);
  const sum = (values) => values.reduce((total, each) => total + each, 0);
  return sum(megabytes.slice(-third)) / sum(megabytes.slice(-2 * third, -third));
}

/** The day always runs, for the other phases measure a server that has been through it. */
async function run(mode, phases) {
  const [github, redis] = [await startGitHub(), mode === "redis" ? await startRedis() : undefined];
  const { all: processes, restart } = await startProcesses(github, redis);
  try {
    const webhookUrl = github.webhookUrl;
    github.webhookUrl = undefined;
    const pulls = await openPulls(github);
    github.webhookUrl = webhookUrl;
    const day = await badDay(github, pulls, async () => {
      processes[0].child.kill("SIGKILL");
      processes[0] = await restart();
    });
    const megabytes = phases.includes("memory") && (await memoryByRound(pulls, processes));
    const largeReview = phases.includes("latency") && (await latencyDuringLargeReview(github));
    const met = {
      everyPullRight: day.right === pulls.length,
      ...(megabytes && { memoryFlat: growthOf(megabytes) <= MOST_GROWTH }),
      ...(largeReview && {
        webhooksQuick: largeReview.conclusion === "action_required" && largeReview.p99Ms <= MOST_P99_MS,
      }),
    };
    console.log({ mode, ...day, megabytes, largeReview, met });
    if (Object.values(met).includes(false)) process.exitCode = 1;
  } finally {
    for (const { child } of processes) child.kill("SIGKILL");
    redis?.stop();
    // The killed process leaves requests half sent.
    github.violations = [];
    await github.close().catch(() => {});
  }
}

const [MODES, PHASES] = [
  ["one", "redis"],
  ["day", "memory", "latency", "sweep"],
];
const words = process.argv.slice(2);
const unknown = words.find((word) => ![...MODES, ...PHASES].includes(word));
if (unknown) throw new Error(`${unknown} is none of ${[...MODES, ...PHASES].join(", ")}.`);
const chosen = (all) =>
  all.some((each) => words.includes(each)) ? all.filter((each) => words.includes(each)) : all;
const phases = chosen(PHASES);
if (phases.some((phase) => phase !== "sweep")) for (const mode of chosen(MODES)) await run(mode, phases);
if (phases.includes("sweep")) await sweepPhase();
