import fc from "fast-check";
import { expect, test } from "vitest";
import { GATED, helper, runningApp } from "../support/github/app.js";
import { stallingServer } from "../support/github/stalling.js";

// The invariant of docs/security.md, against a model that knows only what has happened to the pull request.

const ROUNDS = 9 * Number(process.env.FUZZ ?? 1);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const action = fc.constantFrom(
  "approve",
  "approve",
  "dismiss",
  "dismiss",
  "widen",
  "revert",
  "typo",
  "moveServer",
  "moveDocs",
);
const round = fc.record({
  /** Its job stalls on one server, while another server deals with `meanwhile`. */
  first: action,
  stallAfter: fc.constantFrom(
    /GET .*reviews/,
    /GET .*reviews/,
    /GET .*check-runs/,
    /POST .*check-runs/,
    /PATCH .*comments/,
  ),
  meanwhile: action,
  fault: fc.option(
    fc.record({
      route: fc.constantFrom("/repos/", "check-runs", "/reviews", "/comments", "/permission"),
      status: fc.constantFrom(403, 502),
      times: fc.integer({ min: 1, max: 2 }),
    }),
    { freq: 2 },
  ),
  restart: fc.constantFrom(false, false, false, true),
});
const RACE = {
  first: "approve",
  stallAfter: /GET .*reviews/,
  meanwhile: "dismiss",
  fault: null,
  restart: false,
};

test(
  "a green check rests on the head, base and approvals as they are now",
  { timeout: ROUNDS * 200_000 },
  async () => {
    const { github, repository, server, open } = await runningApp();
    const pull = await open();
    const platform = repository.git("show", "main:platform.yaml");
    const model = { tool: "set_b", server: 0, approval: undefined };
    const content = () => `${model.tool} ${model.server}`;
    let count = 0;
    const actions = {
      approve(atRest) {
        model.approval = { of: content(), sawReport: atRest };
        return pull.review("reviewer");
      },
      dismiss() {
        model.approval = undefined;
        const review = pull.reviews.findLast(({ user }) => user.login === "reviewer");
        return review && pull.dismiss(review);
      },
      widen: () => pull.push(helper([(model.tool = `set_${++count}`)])),
      revert() {
        model.tool = undefined;
        return pull.push({ ...GATED, "a.md": `${++count}` });
      },
      typo: () => pull.push({ "a.md": `${++count}` }),
      moveServer: () =>
        repository.push({ "platform.yaml": platform.replace("crm.team", `crm${++model.server}.team`) }),
      moveDocs: () => repository.push({ "b.md": `${++count}` }),
    };

    let other = await stallingServer(github);
    const rounds = fc.sample(round, { seed: SEED, numRuns: ROUNDS, examples: [RACE] });
    for (const [index, { first, stallAfter, meanwhile, fault, restart }] of rounds.entries()) {
      await other.stallAfter(stallAfter, () => actions[first](true));
      if (fault) github.fail(fault.route, fault);
      await actions[meanwhile](false);
      await server.queue.drain();
      github.faults.length = 0;
      if (restart) {
        await other.kill();
        other = await stallingServer(github);
        await other.server.sweep();
      }
      await other.resume();

      const holds = model.approval?.of === content();
      // An approval that raced the report may or may not have seen it.
      const allowed =
        !model.tool || (holds && model.approval.sawReport)
          ? ["success"]
          : ["action_required", ...(holds ? ["success"] : [])];
      const story = `FUZZ_SEED=${SEED}, round ${index}: ${first}, ${stallAfter}, ${meanwhile}, ${JSON.stringify({ fault, restart })}`;
      expect(allowed, story).toContain(pull.check?.conclusion);
    }
  },
);
