// A stand-in GitHub on loopback, over real bare repositories. Plain JavaScript, so that scripts can run it too.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { API_PREFIX, serveApi } from "./api.js";
import { mintToken } from "./auth.js";
import { serveGit } from "./git-http.js";
import { loadRequestChecker } from "./openapi.js";
import { Repository } from "./repository.js";
import { deliver } from "./webhooks.js";

const manifest = parse(readFileSync(new URL("../../../app.yml", import.meta.url), "utf8"));
const keys = generateKeyPairSync("rsa", { modulusLength: 2048 });

export async function startGitHub() {
  const github = new GitHub();
  await once(github.server.listen(0, "127.0.0.1"), "listening");
  return github;
}

class GitHub {
  directory = mkdtempSync(join(tmpdir(), "stand-in-github-"));
  /** It has the permissions and events of app.yml, and no others. */
  app = {
    id: 4242,
    slug: manifest.name,
    permissions: manifest.default_permissions,
    events: manifest.default_events,
    ...keys,
  };
  webhookSecret = randomUUID();
  /** Where events go. While it is unset they are only recorded, as if lost. */
  webhookUrl = undefined;
  repositories = new Map();
  tokens = new Map();
  events = [];
  /** `{ route, status }` of each API call. A route is written as in GitHub's description. */
  calls = [];
  gitCalls = [];
  /** Requests that GitHub's description does not allow. */
  violations = [];
  faults = [];
  checkRequest = loadRequestChecker();
  /** By `org/team/login`: active or pending. */
  memberships = new Map();
  #time = Date.UTC(2026, 0, 1);
  #lastId = 1000;
  #users = new Map();

  server = createServer((request, response) => {
    const serve = request.url.startsWith("/api/") ? serveApi : serveGit;
    serve(this, request, response).catch((error) => {
      this.violations.push(`${request.method} ${request.url}: ${error.stack}`);
      response.destroy();
    });
  });

  get url() {
    return `http://127.0.0.1:${this.server.address().port}`;
  }

  get apiUrl() {
    return this.url + API_PREFIX;
  }

  /** The variables that point the App here. */
  get env() {
    return {
      APP_ID: String(this.app.id),
      PRIVATE_KEY: this.app.privateKey.export({ type: "pkcs1", format: "pem" }),
      WEBHOOK_SECRET: this.webhookSecret,
      GHE_HOST: new URL(this.url).host,
      GHE_PROTOCOL: "http",
      HOST: "127.0.0.1",
      PORT: "0",
      SWEEP_SECONDS: "0",
      CACHE_DIR: join(this.directory, "cache"),
    };
  }

  /** Its clock moves a second with each thing that happens, so that no test has to wait for one. */
  tick() {
    this.#time += 1000;
    return this.now();
  }

  skipDays(days) {
    this.#time += days * 86_400_000;
  }

  now() {
    return new Date(this.#time).toISOString().replace(".000", "");
  }

  nextId() {
    return ++this.#lastId;
  }

  user(login) {
    if (!this.#users.has(login)) {
      this.#users.set(login, { id: this.nextId(), login, type: login.endsWith("[bot]") ? "Bot" : "User" });
    }
    return this.#users.get(login);
  }

  /** With `files` as the first commit of `main`, or empty with null. A null `installationId` means that the App cannot see it. */
  createRepository(files = {}, { fullName = `acme/agents-${this.nextId()}`, installationId = 1 } = {}) {
    const repository = new Repository(this, fullName, installationId);
    this.repositories.set(fullName, repository);
    if (files) repository.commit("main", files);
    return repository;
  }

  token(installationId = 1) {
    return mintToken(this, installationId, {});
  }

  /** A token of a person, or of another App's `SLUG[bot]`. */
  tokenOf(login) {
    const token = this.token();
    this.tokens.get(token).login = login;
    return token;
  }

  /** Whom a token's writes come from. */
  loginOf(grant) {
    return grant.login ?? `${this.app.slug}[bot]`;
  }

  /** Hiding moves `updated_at`, and is no edit. */
  hideComment(comment) {
    const lastEditedAt = this.lastEditOf(comment);
    comment.updated_at = this.tick();
    comment.hidden = { at: comment.updated_at, lastEditedAt };
  }

  lastEditOf({ created_at, updated_at, hidden }) {
    if (hidden?.at === updated_at) return hidden.lastEditedAt;
    return updated_at === created_at ? null : updated_at;
  }

  /**
   * Makes calls fail. `route` is part of a route, or a function of one; git's is "git".
   * With `afterEffect`, the call takes effect first.
   */
  fail(route, { status = 502, times = 1, afterEffect = false, headers = {} } = {}) {
    const matches = typeof route === "function" ? route : (called) => called.includes(route);
    this.faults.push({ matches, status, times, afterEffect, headers });
  }

  takeFault(route) {
    const fault = this.faults.find(({ matches, times }) => times > 0 && matches(route));
    if (fault) fault.times--;
    return fault;
  }

  /** Records an event that the App subscribes to, and sends it. */
  async emit(name, payload) {
    if (!this.app.events.includes(name)) return;
    const event = { id: randomUUID(), name, payload };
    this.events.push(event);
    if (this.webhookUrl) await this.deliver(event);
  }

  /** Sends an event, or sends it again. Gives the status of the answer. */
  deliver(event, secret = this.webhookSecret) {
    return deliver(this.webhookUrl, event, secret);
  }

  async close() {
    this.server.closeAllConnections();
    await once(this.server.close(), "close");
    rmSync(this.directory, { recursive: true, force: true });
    if (this.violations.length > 0)
      throw new Error(`Requests unfit for GitHub:\n${this.violations.join("\n")}`);
  }
}
