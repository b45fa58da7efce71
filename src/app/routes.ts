import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import rawBody from "raw-body";
import type { Metrics } from "./metrics.js";
import type { Queue } from "./queue.js";

export interface Webhooks {
  readonly path: string;
  readonly verify: (body: string, signature: string) => Promise<boolean>;
  readonly handle: (request: IncomingMessage, response: ServerResponse) => unknown;
  readonly warn: (message: string) => void;
}

export interface Routes {
  readonly metrics: Metrics;
  readonly queue: Queue;
  /** Undefined for a process that takes no webhooks. */
  readonly webhooks?: Webhooks;
  readonly isStopping: () => boolean;
}

/** GitHub sends nothing larger. Probot would buffer any size before it checks the signature. */
const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

function answer(response: ServerResponse, status: number, text: string, type = "text/plain"): void {
  response.writeHead(status, { "content-type": type }).end(text);
}

/** Checks the signature before Probot does, which would log all of a stranger's body. */
async function receive(
  webhooks: Webhooks,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = await rawBody(request, {
    limit: MAX_WEBHOOK_BYTES,
    length: request.headers["content-length"],
    encoding: "utf8",
  }).catch(() => undefined);
  const signature = String(request.headers["x-hub-signature-256"]);
  if (body === undefined) {
    answer(response.setHeader("connection", "close"), 413, "The body is too large, or cut short\n");
  } else if (await webhooks.verify(body, signature).catch(() => false)) {
    await webhooks.handle(Object.assign(request, { body }), response);
  } else {
    webhooks.warn("Refused a webhook that is not signed with WEBHOOK_SECRET");
    answer(response, 400, JSON.stringify({ error: "The signature does not match" }), "application/json");
  }
}

async function route(
  { metrics, queue, webhooks, isStopping }: Routes,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const path = request.url?.split("?")[0];
  if (webhooks && path === webhooks.path && request.method === "POST") {
    const stop = metrics.webhooks.startTimer();
    response.on("finish", () => stop({ status: response.statusCode }));
    await receive(webhooks, request, response);
  } else if (path === "/healthz") {
    answer(response, 200, "ok\n");
  } else if (path === "/readyz") {
    const ready = !isStopping() && (await queue.waiting().catch(() => undefined)) !== undefined;
    answer(response, ready ? 200 : 503, ready ? "ok\n" : "not ready\n");
  } else if (path === "/metrics") {
    metrics.waiting.set(await queue.waiting().catch(() => NaN));
    answer(response, 200, await metrics.registry.metrics(), metrics.registry.contentType);
  } else {
    answer(response, 404, "Not found\n");
  }
}

export function requestListener(routes: Routes): RequestListener {
  return (request, response) => {
    route(routes, request, response).catch(() => response.destroy());
  };
}
