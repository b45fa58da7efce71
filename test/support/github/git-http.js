import { spawn } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { requireAccess } from "./auth.js";
import { GIT_ENV } from "./git.js";
import { found, Refusal } from "./refusal.js";

/** Fetches, served by git's own `http-backend` behind GitHub's token check. */
export async function serveGit(github, request, response) {
  const { pathname, search } = new URL(request.url, github.url);
  const [, fullName, rest] = /^\/([^/]+\/[^/]+)\.git(\/info\/refs|\/git-upload-pack)$/.exec(pathname) ?? [];
  const basic = Buffer.from(
    request.headers.authorization?.replace(/^basic /i, "") ?? "",
    "base64",
  ).toString();
  const token = basic.replace(/^x-access-token:/, "");
  github.gitCalls.push({ fullName, token });
  const body = await buffer(request).catch(() => Buffer.alloc(0));
  // With a list as its `stalled`, a repository answers no fetch, and puts the responses there.
  if (github.repositories.get(fullName)?.stalled && body.includes("command=fetch")) {
    github.repositories.get(fullName).stalled.push(response);
    return;
  }
  try {
    const fault = github.takeFault("git");
    if (fault) throw new Refusal(fault.status, "Injected fault");
    const repository = requireAccess(github, token, found(fullName), "contents:read");
    await runBackend(request, body, response, {
      GIT_PROJECT_ROOT: repository.directory,
      PATH_INFO: rest,
      QUERY_STRING: search.slice(1),
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    response.writeHead(error.status).end();
  }
}

async function runBackend(request, body, response, target) {
  const env = {
    ...GIT_ENV,
    ...target,
    GIT_HTTP_EXPORT_ALL: "1",
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"],
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    GIT_PROTOCOL: request.headers["git-protocol"],
  };
  const backend = spawn("git", ["-c", "uploadpack.allowAnySHA1InWant=true", "http-backend"], {
    env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  // The backend may be done before it has read its input.
  backend.stdin.on("error", () => {}).end(body);
  const output = await buffer(backend.stdout);
  const end = output.indexOf("\r\n\r\n");
  const lines = output.toString("latin1", 0, end).split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
}
