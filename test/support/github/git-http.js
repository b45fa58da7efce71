import { spawn } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { requireAccess } from "./auth.js";
import { GIT_ENV } from "./git.js";
import { found, Refusal } from "./refusal.js";

/** Fetches, served by git's own `upload-pack` behind GitHub's token check. */
export async function serveGit(github, request, response) {
  const { pathname } = new URL(request.url, github.url);
  const [, fullName] = /^\/([^/]+\/[^/]+)\.git(\/info\/refs|\/git-upload-pack)$/.exec(pathname) ?? [];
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
    await answer(request, body, response, repository);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    response.writeHead(error.status).end();
  }
}

const packet = (line) => (Buffer.byteLength(line) + 4).toString(16).padStart(4, "0") + line;

/** Each review asks for these more than once, and they need no git. */
function listRefs(repository, input) {
  const prefixes = [...input.toString().matchAll(/ref-prefix (.*)\n/g)].map(([, prefix]) => prefix);
  const lines = repository
    .refs()
    .filter(([ref]) => prefixes.length === 0 || prefixes.some((prefix) => ref.startsWith(prefix)))
    .map(([ref, commit]) => packet(`${commit} ${ref}\n`));
  return `${lines.join("")}0000`;
}

let capabilities;

/** Version 2 of the protocol, as `git http-backend` speaks it, but with few processes. */
async function answer(request, body, response, repository) {
  const protocol = request.headers["git-protocol"];
  if (protocol !== "version=2") throw new Refusal(400, "The stand-in speaks only version 2");
  const uploadPack = (input, ...options) => {
    const args = [
      "-c",
      "uploadpack.allowAnySHA1InWant=true",
      "upload-pack",
      "--stateless-rpc",
      ...options,
      repository.directory,
    ];
    const child = spawn("git", args, {
      env: { ...GIT_ENV, GIT_PROTOCOL: protocol },
      stdio: ["pipe", "pipe", "ignore"],
    });
    // It may be done before it has read its input.
    child.stdin.on("error", () => {}).end(input);
    return buffer(child.stdout);
  };
  const input = request.headers["content-encoding"] === "gzip" && body.length > 0 ? gunzipSync(body) : body;
  // The greeting names no refs, so it is the same for every repository.
  const [type, output] =
    request.method === "GET"
      ? ["advertisement", await (capabilities ??= uploadPack("", "--advertise-refs"))]
      : ["result", input.includes("command=ls-refs") ? listRefs(repository, input) : await uploadPack(input)];
  response.writeHead(200, { "content-type": `application/x-git-upload-pack-${type}` }).end(output);
}
