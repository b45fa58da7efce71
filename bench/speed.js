// Times reviews of generated repositories, with conftest beside them, and prints a table.
// Usage: npm run bench [-- RUNS [linked]]. `linked` prints those rows alone. docs/performance.md has the method.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { mapMirrorLines, reviewMirror } from "../dist/gate/review-mirror.js";
import { renderMarkdown } from "../dist/report/markdown.js";
import { newCache } from "../dist/review/cache.js";
import { startAppProcess } from "../test/support/github/app-process.js";
import { git, writeCommit } from "../test/support/github/git.js";
import { startGitHub } from "../test/support/github/index.js";
import { auditRows } from "./audit.js";
import { linkedPushRows } from "./linked-push.js";
import { linkedPushes } from "./linked.js";
import * as make from "./manifests.js";
import { conftest, cost, diff, inTurns, median, repository, timed } from "./measure.js";

const RUNS = Number(process.argv[2] ?? 7);
const [JSON_ALL, JSON_NEW] = [["--format=json"], ["--format=json", "--no-existing"]];
const COMMENT_BYTES = 65_535;
const WIDENING = make.agentFile(7, ["delete_contact"]);
/** What else a repository grows in: the larger size, its files for a size, and the change. */
const AXES = {
  NetworkPolicies: [4000, make.withNetworkPolicies, WIDENING],
  waivers: [4000, make.withWaivers, WIDENING],
  Services: [4000, make.withServices, WIDENING],
  environments: [1000, make.withEnvironments, make.inEnvironment(7, make.agentFile(0, ["delete_contact"]))],
};
const scratch = mkdtempSync(join(tmpdir(), "kagent-review-bench-"));
const create = (name, files, edit) => repository(join(scratch, name), files, edit);

function row(name, measured, value, most) {
  const verdict = most === undefined ? "" : `at most ${most}: ${value <= most ? "met" : "MISSED"}`;
  if (value > most) process.exitCode = 1;
  console.log(`| ${name} | ${measured} | ${verdict} |`);
}

/** The ratio is taken within each round, since the host's speed drifts between rounds. */
function ratioRow(name, owns, others, otherName, most, unit = "ms") {
  const ratio = median(owns.map((own, round) => own / others[round]));
  const [own, other] = [owns, others].map((all) => `${Math.round(median(all))} ${unit}`);
  row(name, `${own}, ${ratio.toPrecision(ratio < 1 ? 2 : 3)} × ${otherName} (${other})`, ratio, most);
}

/** With the base's findings, so that every agent is checked. */
function growthRows(name, [size, filesFor, edit]) {
  const [large, tenth] = [size, size / 10].map((count) => create(`${name}-${count}`, filesFor(count), edit));
  const rounds = Array.from({ length: RUNS }, () => [large, tenth].map((target) => cost(target, JSON_ALL)));
  const of = (measure) => [0, 1].map((side) => rounds.map((round) => round[side][measure]));
  ratioRow(`Time for ten times the ${name}`, ...of("milliseconds"), `${size / 10}`, 12);
  ratioRow(`Memory for ten times the ${name}`, ...of("megabytes"), `${size / 10}`, 12, "MB");
}

/** All that the App's thread does for one push. */
function engine({ directory, base }, head, cache) {
  const request = {
    mirrorDirectory: join(directory, ".git"),
    baseTreeId: base,
    mergedTreeId: git(directory, ["rev-parse", `${head}^{tree}`]),
    time: Date.now(),
  };
  let review;
  const milliseconds = timed(() => {
    review = reviewMirror(request, cache);
    const paths = review.changes.map(({ location }) => location.path);
    mapMirrorLines({ ...request, headTreeId: request.mergedTreeId, paths }, cache);
  });
  if (review.verdict !== "needs-approval") throw new Error(`The verdict is ${review.verdict}.`);
  return { review, milliseconds };
}

/** Gives a function that makes one more push, and times its review. */
function pusher(target) {
  const cache = newCache();
  let [head, pushes] = [target.head, 0];
  engine(target, head, cache);
  return () => {
    head = writeCommit(target.directory, "pushes", head, make.agentFile(7, [`delete_item_${pushes++}`]));
    return engine(target, head, cache).milliseconds;
  };
}

function commentBytes(target) {
  const { review } = engine(target, target.head, newCache());
  const comment = renderMarkdown(review, { maxBytes: COMMENT_BYTES });
  if (comment.includes("Left out for lack of room")) throw new Error("The report does not fit.");
  return Buffer.byteLength(comment);
}

/** How often kustomize runs for an edit of a README, beside agents that a kustomization patches. */
function buildsForUnrelatedChange(files) {
  const kustomization = { resources: Object.keys(files), commonAnnotations: { team: "agents" } };
  const overlay = { ...files, "kustomization.yaml": JSON.stringify(kustomization) };
  const [folder, log] = [join(scratch, "bin"), join(scratch, "builds")];
  mkdirSync(folder);
  writeFileSync(join(folder, "kustomize"), `#!/bin/sh\necho >> '${log}'\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  diff(create("unrelated", overlay, { "README.md": "Agents\n" }), { status: 0, env });
  return existsSync(log) ? readFileSync(log).length : 0;
}

async function apiCalls(files) {
  const github = await startGitHub();
  const app = await startAppProcess(github);
  try {
    const pull = await github.createRepository(files).openPull(WIDENING);
    for (let waited = 0; !app.output.includes("Job ended") && waited < 1200; waited++) await sleep(100);
    if (pull.check?.conclusion !== "action_required")
      throw new Error(`The App did not review it: ${app.output}`);
    return github.calls.filter(({ route }) => route.includes("/repos/")).length;
  } finally {
    app.child.kill("SIGKILL");
    await github.close();
  }
}

function linkedRows() {
  const name = "A team's next push, with 40 linked repositories of 100 agents";
  ratioRow(name, ...linkedPushes(scratch, RUNS, false), "alone", 2);
  ratioRow(
    "The same where the platform's Flux deploys each team",
    ...linkedPushes(scratch, RUNS, true),
    "alone",
    2,
  );
}

async function allRows() {
  const files = make.repositoryFiles(5000);
  const large = create("large", files, WIDENING);
  const tenth = create("tenth", make.repositoryFiles(500), WIDENING);
  const small = create("small", { ...make.repositoryFiles(20), ...make.otherFiles(1000) }, WIDENING);
  const server = create(
    "server",
    { ...files, ...make.sharedServerUsers(), ...make.sharedServerFile("http://search.shared.svc/mcp") },
    make.sharedServerFile("https://search.example.com/mcp"),
  );
  const v1 = create("v1", make.asV1(files), make.asV1(WIDENING));
  const layers = create(
    "layers",
    { ...files, ...make.layerFiles() },
    make.layerFile(9, 0, ["delete_contact"]),
  );
  const ours = (target, args) => () => timed(() => diff(target, { args }));
  const theirs = (target) => () => timed(() => conftest(target));
  const push = pusher(large);
  const [before, pushes, after] = [theirs(large)(), Array.from({ length: RUNS }, push), theirs(large)()];
  const around = pushes.map(() => (before + after) / 2);
  // Cases that are compared stand close together.
  const time = inTurns(
    {
      jsonAll: ours(large, JSON_ALL),
      conftest: theirs(large),
      push,
      jsonNew: ours(large, JSON_NEW),
      v1: ours(v1),
      cold: ours(large),
      server: ours(server),
      layers: ours(layers),
      tenth: ours(tenth),
      smallConftest: theirs(small),
      small: ours(small),
    },
    RUNS,
  );
  const [peak, peakAll, peakTenth] = [
    cost(large).megabytes,
    cost(large, JSON_ALL).megabytes,
    cost(tenth).megabytes,
  ];

  console.log(`Medians of ${RUNS} runs.\n\n| Case | Measured | Target |\n| - | - | - |`);
  ratioRow("Cold `diff`, 5,000 agents, one file changed", time.cold, time.conftest, "conftest", 0.5);
  ratioRow("The same as JSON, with `--no-existing`", time.jsonNew, time.conftest, "conftest", 0.75);
  ratioRow("The same as JSON, with the base's findings", time.jsonAll, time.conftest, "conftest", 0.75);
  ratioRow("The App's next push, engine time", pushes, around, "conftest", 0.05);
  ratioRow(
    "The first of those pushes, on a thread that has done one review",
    pushes.slice(0, 1),
    around,
    "conftest",
  );
  ratioRow("A push after the thread has been idle for some seconds", time.push, time.conftest, "conftest");
  ratioRow(
    "Cold `diff`, 20 agents among 1,000 other manifests",
    time.small,
    time.smallConftest,
    "conftest",
    0.75,
  );
  ratioRow("Time for ten times the agents", time.cold, time.tenth, "500 agents", 12);
  ratioRow("Memory for ten times the agents", [peak], [peakTenth], "500 agents", 12, "MB");
  for (const [name, axis] of Object.entries(AXES)) growthRows(name, axis);
  row("Peak memory, with the base's findings", `${Math.round(peakAll)} MB`, peakAll, 600);
  ratioRow("One server edit that reaches 1,000 agents", time.server, time.cold, "cold", 2);
  ratioRow("10 layers of 20 agents, each delegating to all of the next", time.layers, time.cold, "cold", 2);
  ratioRow("The 5,000 agents written for kagent 1.0", time.v1, time.cold, "cold", 1.25);
  const comments = [server, layers].map(commentBytes);
  row(
    "The whole comments of those two",
    `${comments.join(" and ")} bytes`,
    Math.max(...comments),
    COMMENT_BYTES,
  );
  const builds = buildsForUnrelatedChange(make.repositoryFiles(500));
  row("Builds for a change that cannot affect agents", builds, builds, 0);
  const calls = [await apiCalls(make.repositoryFiles(20)), await apiCalls(files)];
  row("API calls for a review, at 20 and 5,000 agents", calls.join(" and "), Math.max(...calls), 12);
  linkedRows();
}

try {
  await (process.argv[3] === "linked" ? linkedRows() : allRows());
  await linkedPushRows(row);
  if (process.argv[3] !== "linked") await auditRows(row);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
