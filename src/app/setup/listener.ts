import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Registration } from "./registration.js";

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

function send(response: ServerResponse, status: number, body: string): void {
  response
    .writeHead(status, {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
      "cache-control": "no-store",
    })
    .end(`<!doctype html><html lang="en"><title>kagent-review setup</title>${body}</html>`);
}

function form({ manifest, formUrl }: Registration, host: string, state: string): string {
  const value = JSON.stringify({ ...manifest, redirect_url: `http://${host}/created` });
  return `<h1>Register ${escapeHtml(manifest.name)}</h1>
<p>Its webhooks will go to ${escapeHtml(manifest.hook_attributes.url)}.</p>
<form method="post" action="${escapeHtml(`${formUrl}?state=${state}`)}">
<input type="hidden" name="manifest" value="${escapeHtml(value)}"><button>Continue on GitHub</button></form>`;
}

/** Serves the form on loopback, and gives the code that the browser brings back from GitHub. */
export async function awaitCode(
  registration: Registration,
  announce: (url: string) => void,
  signal: AbortSignal,
): Promise<string> {
  const state = randomBytes(32).toString("hex");
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const arrivals = new EventEmitter();
  let used = false;

  server.on("request", (request, response) => {
    const [path, search] = (request.url ?? "").split("?");
    const query = new URLSearchParams(search);
    const code = query.get("code");
    // The form needs the state too, or another user of this machine could read it there.
    if (used || request.headers.host !== host || query.get("state") !== state) {
      send(response, 403, "<p>Open the address that the terminal shows. It works once.</p>");
    } else if (path === "/") {
      send(response, 200, form(registration, host, state));
    } else if (path === "/created" && code) {
      used = true;
      response.once("close", () => arrivals.emit("code", code));
      send(response, 200, "<p>Go back to the terminal for the next steps.</p>");
    } else {
      send(response, 404, "<p>There is no such page.</p>");
    }
  });

  try {
    announce(`http://${host}/?state=${state}`);
    const [code] = (await once(arrivals, "code", { signal })) as [string];
    return code;
  } finally {
    server.close().closeAllConnections();
  }
}
