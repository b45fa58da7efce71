import { demand, demandBytes, found } from "../refusal.js";

const runOf = ({ repository, params }) =>
  found(repository.checkRuns.find(({ id }) => id === Number(params.check_run_id)));

export const checkRoutes = {
  "POST /repos/{owner}/{repo}/check-runs": {
    needs: "checks:write",
    status: 201,
    handle({ github, repository, body }) {
      demand(/^[0-9a-f]{40}$/.test(body.head_sha), "head_sha is no commit id");
      const run = {
        id: github.nextId(),
        app: { id: github.app.id },
        status: "queued",
        started_at: github.now(),
        conclusion: null,
        output: { title: null, summary: null },
        annotations: [],
      };
      repository.checkRuns.push(apply(run, body));
      return run;
    },
  },
  "PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}": {
    needs: "checks:write",
    handle: (call) =>
      Object.assign(
        apply(runOf(call), call.body),
        call.body.conclusion && { completed_at: call.github.tick() },
      ),
  },
  "GET /repos/{owner}/{repo}/check-runs/{check_run_id}": { needs: "checks:read", handle: runOf },
  "GET /repos/{owner}/{repo}/commits/{ref}/check-runs": {
    needs: "checks:read",
    listedAs: "check_runs",
    handle({ repository, params, query: { check_name, app_id, filter } }) {
      const runs = repository.checkRuns
        .filter((run) => run.head_sha === params.ref && run.name === (check_name ?? run.name))
        .filter((run) => run.app.id === Number(app_id ?? run.app.id))
        .reverse();
      return filter === "all"
        ? runs
        : runs.filter((run) => run === runs.find(({ name }) => name === run.name));
    },
  },
};

/** Annotations are appended, and a completed run stays completed. */
function apply(run, { output, status, ...fields }) {
  demand(status !== "completed" || fields.conclusion, "completed needs a conclusion");
  demand(fields.conclusion !== null, "conclusion cannot be null");
  demand((fields.actions ?? []).length <= 3, "at most 3 actions");
  if (output) {
    const { annotations = [], ...text } = checkOutput(output);
    run.annotations.push(...annotations);
    run.output = text;
  }
  Object.assign(run, fields);
  return Object.assign(run, { status: run.conclusion ? "completed" : (status ?? run.status) });
}

function checkOutput(output) {
  const { title, summary, text, annotations = [] } = output;
  demand(title && summary, "output needs a title and a summary");
  demandBytes(summary, 65_535, "summary");
  demandBytes(text, 65_535, "text");
  demand(annotations.length <= 50, "at most 50 annotations");
  for (const annotation of annotations) {
    demand(annotation.path && annotation.message, "an annotation needs a path and a message");
    demand(annotation.start_line >= 1 && annotation.end_line >= annotation.start_line, "lines count from 1");
    demand([...(annotation.title ?? "")].length <= 255, "an annotation's title is at most 255 characters");
    demandBytes(annotation.message, 65_536, "an annotation's message");
  }
  return output;
}
