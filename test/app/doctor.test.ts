import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { examine } from "../../src/app/doctor/examine.js";
import { examinePrograms } from "../../src/app/doctor/programs.js";
import { examineRedis } from "../../src/app/doctor/redis.js";
import { standIn } from "../support/github/fixtures.js";
import { needs, setVariables } from "../support/programs.js";

const ruleset = (integration_id, context = "kagent-review") => ({
  main: [
    { type: "deletion" },
    { type: "required_status_checks", parameters: { required_status_checks: [{ context, integration_id }] } },
  ],
});
const classic = (app_id, enforcement_level = "everyone") => ({
  main: {
    required_status_checks: {
      enforcement_level,
      contexts: ["kagent-review"],
      checks: [{ context: "kagent-review", app_id }],
    },
  },
});

async function healthy() {
  const { github, repository } = await standIn();
  github.hook = {
    url: "https://review.example.com/api/github/webhooks",
    secret: "********",
    insecure_ssl: "0",
  };
  github.deliveries = [{ status: "OK", status_code: 202 }];
  repository.rules = ruleset(github.app.id);
  const failures = async (env = {}, name = { owner: repository.owner, repo: repository.name }) =>
    (await examine({ ...github.env, ...env }, name ?? undefined))
      .filter(({ status }) => status === "fail")
      .map(({ topic, found, fix }) => `${topic}: ${found} | ${fix}`);
  const run = () =>
    new Promise((done) => {
      const env = { PATH: process.env.PATH, ...github.env };
      execFile(
        process.execPath,
        ["dist/cli/main.js", "doctor", repository.fullName],
        { env },
        (error, stdout) => done({ status: error?.code ?? 0, stdout }),
      );
    });
  return { github, repository, failures, run };
}
const only = (pattern) => [expect.stringMatching(pattern)];

describe("the required check", () => {
  test("forged-status: exits 1 while anyone may post the check, and 0 once it is pinned", async () => {
    const { github, repository, run } = await healthy();
    repository.rules = ruleset(undefined);
    expect(await run()).toEqual({
      status: 1,
      stdout: expect.stringMatching(/fail {2}required check: .*can forge a pass\n.*choose this App/),
    });
    repository.rules = ruleset(github.app.id);
    expect(await run()).toEqual({ status: 0, stdout: expect.stringContaining("from this App") });
  });

  test.each([
    ["pinned by protection", undefined, classic(4242), []],
    ["pinned by one of the two", ruleset(undefined), classic(4242), []],
    ["open to any source", undefined, classic(null), only(/forge/)],
    ["open to source -1", undefined, classic(-1), only(/forge/)],
    [
      "listed by name alone",
      undefined,
      { main: { required_status_checks: { contexts: ["kagent-review"] } } },
      only(/forge/),
    ],
    ["pinned to another App too", ruleset(4242), classic(7), only(/another App/)],
    ["not enforced", undefined, classic(4242, "off"), only(/not required/)],
    ["named for another branch", ruleset(4242, "kagent-review: dev"), undefined, only(/not required/)],
  ])("is judged when %s", async (_, rules, protection, expected) => {
    const { repository, failures } = await healthy();
    Object.assign(repository, { rules, protection });
    expect(await failures()).toEqual(expected);
  });

  test("is read from protection where there are no rulesets, but not when they cannot be read", async () => {
    const { github, repository, failures } = await healthy();
    repository.protection = classic(github.app.id);
    github.fail("/rules/", { status: 404 });
    expect(await failures()).toEqual([]);
    github.fail("/rules/");
    expect(await failures()).toEqual(only(/required check: GitHub answered 502/));
  });
});

describe("the App", () => {
  test("needs its variables, and a key that GitHub accepts", async () => {
    const { failures } = await healthy();
    expect(await failures({ WEBHOOK_SECRET: "" })).toEqual(only(/^configuration: WEBHOOK_SECRET/));
    expect(await failures({ APP_ID: "1" })).toEqual(only(/^credentials: GitHub answered 401.*APP_ID/));
  });

  test("is held to app.yml, as is each installation", async () => {
    const { github, failures } = await healthy();
    expect(await failures({}, null)).toEqual([]);
    github.app.permissions = { ...github.app.permissions, pull_requests: "read" };
    github.app.events = github.app.events.filter((event) => event !== "push");
    expect(await failures({}, null)).toEqual([
      expect.stringContaining("the App lacks permission pull_requests: write, event push |"),
      expect.stringMatching(/^installation on acme: .*must accept/),
    ]);
  });

  test("needs to read members only in an organisation", async () => {
    const { github, failures } = await healthy();
    github.installation = { permissions: { ...github.app.permissions, members: undefined } };
    expect(await failures()).toEqual(only(/lacks permission members: read/));
    github.installation.target_type = "User";
    expect(await failures()).toEqual([]);
  });

  test("must be installed, and not suspended", async () => {
    const { github, repository, failures } = await healthy();
    github.installation = { suspended_at: github.tick() };
    expect(await failures()).toEqual(only(/Unsuspend/));
    repository.installationId = null;
    expect(await failures()).toEqual(only(/Install the App/));
    expect(await failures({}, null)).toEqual(only(/not installed anywhere/));
  });

  test.each([
    [{ hook: undefined }, /make the webhook active/],
    [{ hook: { url: "https://review.example.com/?token=hidden" } }, /example.com\/ is not where/],
    [{ hook: { url: "https://review.example.com/api/github/webhooks" } }, /no secret/],
    [{ deliveries: [{ status: "Invalid HTTP Response: 400", status_code: 400 }] }, /WEBHOOK_SECRET/],
    [{ deliveries: [{ status: "timed out", status_code: 0 }] }, /Start the server/],
  ])("needs a webhook that works, unlike %j", async (state, expected) => {
    const { github, failures } = await healthy();
    Object.assign(github, state);
    expect(await failures()).toEqual(only(expected));
  });
});

test("missing risk labels are named, once the settings ask for them", async () => {
  const { github, repository } = await healthy();
  const labels = async () =>
    (await examine(github.env, { owner: repository.owner, repo: repository.name })).filter(
      ({ topic }) => topic === "risk labels",
    );
  expect(await labels()).toEqual([]);
  repository.commit("main", { ".github/kagent-review.yml": "riskLabel: true\n" });
  repository.labels = ["kagent-risk: low", "Kagent-Risk: Medium", "kagent-risk: high"];
  expect(await labels()).toMatchObject([
    { status: "warn", found: "the repository lacks kagent-risk: critical" },
  ]);
  repository.labels.push("kagent-risk: critical");
  expect(await labels()).toMatchObject([{ status: "ok" }]);
});

test("an old program fails, and a missing one only if it is git", async () => {
  const { directory } = (await standIn()).github;
  setVariables({ PATH: directory });
  const statuses = () => examinePrograms().map(({ status }) => status);
  const install = (...versions) =>
    ["git", "kustomize", "helm"].forEach((name, index) =>
      writeFileSync(join(directory, name), `#!/bin/sh\necho '${versions[index]}'\n`, { mode: 0o755 }),
    );
  expect(statuses()).toEqual(["fail", "warn", "warn"]);
  install("git version 2.37.9", "{Version:kustomize/v4.5.7}", "v3.15.4+gfa9efb0");
  expect(statuses()).toEqual(["fail", "fail", "fail"]);
  install("git version 2.39.5 (Apple Git-154)", "v5.8.1", "v4.2.0+g3e5ed4b");
  expect(statuses()).toEqual(["ok", "ok", "ok"]);
});

describe.skipIf(needs("redis-server"))("Redis", () => {
  async function startRedis(...args) {
    const probe = createServer();
    await once(probe.listen(0, "127.0.0.1"), "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", "", ...args]);
    onTestFinished(() => void server.kill());
    await new Promise((ready) => server.stdout.on("data", (data) => /Ready to accept/.test(data) && ready()));
    return { server, address: `127.0.0.1:${port}` };
  }

  test("must answer to the password, which is never shown", async () => {
    const { server, address } = await startRedis("--requirepass", "right");
    expect(await examineRedis(`redis://:right@${address}`)).toMatchObject({ status: "ok" });
    const refused = await examineRedis(`redis://:mistyped@${address}`);
    expect(refused.found).toBe("it refuses the credentials");
    expect(JSON.stringify(refused)).not.toContain("mistyped");
    expect((await examineRedis(address)).found).toContain("not a Redis URL");
    server.kill();
    await once(server, "exit");
    expect((await examineRedis(`redis://${address}`)).found).toContain("ECONNREFUSED");
  });

  test("must not evict keys", async () => {
    const { address } = await startRedis("--maxmemory-policy", "allkeys-lru");
    const { failures } = await healthy();
    expect(await failures({ REDIS_URL: `redis://${address}` })).toEqual(only(/^Redis: .*noeviction/));
  });
});
