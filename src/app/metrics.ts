import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";

export interface Metrics {
  readonly registry: Registry;
  readonly webhooks: Histogram<"status">;
  readonly jobs: Histogram<"task" | "ending">;
  readonly githubCalls: Counter<"status">;
  readonly waiting: Gauge;
}

/** No label names a repository: the endpoint has no authentication. */
export function newMetrics(): Metrics {
  const registry = new Registry();
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `kagent_review_${name}`,
    help,
    registers: [registry],
  });
  collectDefaultMetrics({ register: registry });
  return {
    registry,
    webhooks: new Histogram({
      ...named("webhook_seconds", "Time to answer a webhook"),
      labelNames: ["status"],
    }),
    jobs: new Histogram({
      ...named("job_seconds", "Time that a job took"),
      labelNames: ["task", "ending"],
      buckets: [1, 3, 10, 30, 100, 300],
    }),
    githubCalls: new Counter({
      ...named("github_calls_total", "Calls to GitHub's API"),
      labelNames: ["status"],
    }),
    waiting: new Gauge(named("jobs_waiting", "Jobs that wait in the queue")),
  };
}
