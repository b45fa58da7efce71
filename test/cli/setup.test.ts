import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { planRegistration } from "../../src/app/setup/registration.js";
import { readConfig } from "../../src/app/config.js";
import { standIn } from "../support/github/fixtures.js";

const PUBLIC = "https://review.example.com";

async function startSetup(args = [], prepare = (path) => path) {
  const { github } = await standIn();
  github.manifestCode = "the-code";
  const file = join(github.directory, ".env");
  prepare(file);
  const child = spawn(process.execPath, [resolve("dist/cli/main.js"), "setup", "--url", PUBLIC, ...args], {
    cwd: github.directory,
    env: { GHE_HOST: github.env.GHE_HOST, GHE_PROTOCOL: "http" },
  });
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  const ended = once(child, "close").then(([status]) => ({ status, output }));
  await Promise.race([once(child.stdout, "data"), ended]);
  const url = /http:\/\/127\S+/.exec(output)?.[0];
  const comeBack = (code) => fetch(`${url.replace("/?", "/created?")}&code=${code}`);
  return { github, file, child, ended, url, comeBack };
}

const attribute = (html, name) =>
  new RegExp(`${name}="([^"]*)"`).exec(html)[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

test("registers app.yml for an organisation, and saves private credentials that the server accepts", async () => {
  const name = `R&D's "<b>" review`;
  const { github, file, ended, url, comeBack } = await startSetup(["--org", "acme", "--name", name]);
  const html = await (await fetch(url)).text();
  const { origin, search } = new URL(url);
  expect(html).not.toContain("<b>");
  expect(attribute(html, "action")).toBe(`${github.url}/organizations/acme/settings/apps/new${search}`);
  expect(JSON.parse(attribute(html, "value"))).toMatchObject({
    name,
    public: false,
    hook_attributes: { url: `${PUBLIC}/api/github/webhooks` },
    redirect_url: `${origin}/created`,
    default_permissions: github.app.permissions,
    default_events: github.app.events,
  });

  await comeBack("the-code");
  const { status, output } = await ended;
  expect(status).toBe(0);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const loaded = spawnSync(process.execPath, [`--env-file=${file}`, "-p", "JSON.stringify(process.env)"], {
    env: {},
  });
  const env = JSON.parse(loaded.stdout.toString());
  const { appId, privateKey, webhookSecret, baseUrl } = readConfig(github.env);
  expect(readConfig(env)).toMatchObject({ appId, privateKey, webhookSecret, baseUrl });
  expect(output).toContain(`${github.url}/github-apps/kagent-review/installations/new`);
  for (const secret of [webhookSecret, env.PRIVATE_KEY, "PRIVATE KEY", "the-client-secret", "the-code"])
    expect(output).not.toContain(secret);
  await expect(comeBack("the-code")).rejects.toThrow();
});

test("refuses a wrong state or host, keeps waiting, and leaves no file when interrupted", async () => {
  const { github, file, child, ended, url } = await startSetup();
  for (const path of ["/", "/created?code=the-code", "/created?code=the-code&state=other"])
    expect((await fetch(new URL(path, url))).status).toBe(403);
  const [response] = await once(get(url, { headers: { host: "other.example.com" } }), "response");
  expect(response.resume().statusCode).toBe(403);
  expect(await (await fetch(url)).text()).toContain(`${github.url}/settings/apps/new`);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 2, output: expect.stringContaining("Nothing was saved") });
  expect([existsSync(file), github.calls]).toEqual([false, []]);
});

test("refuses a file that exists before it starts", async () => {
  const { file, ended, url } = await startSetup([], (path) => writeFileSync(path, "KEEP=1\n"));
  expect(await ended).toMatchObject({ status: 2, output: expect.stringContaining("exists already") });
  expect([url, readFileSync(file, "utf8")]).toEqual([undefined, "KEEP=1\n"]);
});

test("says what to do when GitHub refuses the code, without repeating it", async () => {
  const { file, ended, comeBack } = await startSetup();
  await comeBack("expired-code");
  const { status, output } = await ended;
  expect([status, existsSync(file)]).toEqual([2, false]);
  expect(output).toMatch(/GitHub answered 404.*run setup again/);
  expect(output).not.toContain("expired-code");
});

test.each(["/", "/api/github/webhooks", "/api/github/webhooks/"])("takes a URL that ends in %s", (end) => {
  expect(planRegistration({ url: PUBLIC + end }, {}).manifest.hook_attributes.url).toBe(
    `${PUBLIC}/api/github/webhooks`,
  );
});

test.each([
  [{ url: "review.example.com" }, {}, "--url"],
  [{ url: "https://user:password@review.example.com" }, {}, "--url"],
  [{ url: PUBLIC, org: "acme/gitops" }, {}, "--org"],
  [{ url: PUBLIC, name: "n".repeat(35) }, {}, "--name"],
  [{ url: PUBLIC }, { GHE_HOST: "https://github.example.com" }, "GHE_HOST"],
])("refuses %j with %j", (wishes, env, named) => {
  expect(() => planRegistration(wishes, env)).toThrow(named);
});
