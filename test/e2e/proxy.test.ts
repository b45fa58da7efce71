import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "node:https";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../src/app/config.js";
import { startAppProcess } from "../support/github/app-process.js";
import { standIn } from "../support/github/fixtures.js";
import { startProxy } from "../support/proxy.js";
import { until } from "../support/until.js";

/** The stand-in behind TLS from a private CA. A proxy stands in front of it. */
async function company() {
  const { github, repository } = await standIn();
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(github.directory, name));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=company -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const tls = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (...call) =>
    github.server.emit("request", ...call),
  );
  await once(tls.listen(0, "127.0.0.1"), "listening");
  const proxy = await startProxy(tls.address().port);
  onTestFinished(() => (proxy.stop(), tls.closeAllConnections(), void tls.close()));
  const host = `localhost:${tls.address().port}`;
  const env = {
    ...github.env,
    GHE_HOST: host,
    GHE_PROTOCOL: "https",
    HTTPS_PROXY: `http://user:hunter2@${proxy.address}`,
    NODE_EXTRA_CA_CERTS: cert,
  };
  const run = (args, more = {}) =>
    new Promise((done) => {
      const options = { env: { PATH: process.env.PATH, ...env, ...more } };
      execFile(process.execPath, ["dist/cli/main.js", ...args], options, (_error, stdout, stderr) =>
        done(stdout + stderr),
      );
    });
  return { github, repository, proxy, host, env, run };
}

test("serve reaches the API through HTTPS_PROXY, and shows its password to the proxy alone", async () => {
  const { github, repository, proxy, env } = await company();
  const app = await startAppProcess(github, env);
  onTestFinished(() => app.child.kill("SIGKILL") && app.exited);
  const pull = await repository.openPull({ "a.md": "a" });
  await until(() => expect(app.output).toContain("Job ended"));
  expect(pull.check.conclusion).toBe("success");
  expect(proxy.tunnels[0]["proxy-authorization"]).toBe(`Basic ${btoa("user:hunter2")}`);
  expect(app.output).not.toContain("hunter2");
});

test("pr goes through the proxy", async () => {
  const { github, repository, proxy, host, run } = await company();
  const pull = await repository.openPull({ "a.md": "a" });
  await run(["pr", `${repository.fullName}#${pull.number}`], {
    GITHUB_TOKEN: github.token(),
    GITHUB_API_URL: `https://${host}/api/v3`,
  });
  expect([proxy.tunnels.length > 0, github.calls.length > 0]).toEqual([true, true]);
});

test("doctor goes through the proxy, but not to a host in NO_PROXY", async () => {
  const { github, proxy, run } = await company();
  await run(["doctor"], { NO_PROXY: "example.com, .localhost" });
  expect([proxy.tunnels.length, github.calls.splice(0).length > 0]).toEqual([0, true]);
  await run(["doctor"], { HTTPS_PROXY: proxy.address });
  expect([proxy.tunnels.length > 0, github.calls.length > 0]).toEqual([true, true]);
});

test("setup fetches the credentials through the proxy", async () => {
  const { github, proxy, env } = await company();
  github.manifestCode = "the-code";
  const args = ["setup", "--url", "https://review.example.com", "--out", join(github.directory, ".env")];
  const child = spawn(process.execPath, ["dist/cli/main.js", ...args], { env });
  onTestFinished(() => void child.kill());
  const ended = once(child, "close");
  const [url] = /http:\/\/127\S+/.exec(await once(child.stdout, "data"));
  await fetch(`${url.replace("/?", "/created?")}&code=the-code`);
  expect([(await ended)[0], proxy.tunnels.length]).toEqual([0, 1]);
});

test("doctor names the variable for a private CA", async () => {
  const { run } = await company();
  expect(await run(["doctor"], { NODE_EXTRA_CA_CERTS: "" })).toContain("NODE_EXTRA_CA_CERTS");
});

test("a proxy that cannot be used is refused at the start, without its value", async () => {
  const { github } = await standIn();
  expect(() => readConfig({ ...github.env, HTTPS_PROXY: "socks5://user:hunter2@127.0.0.1" })).toThrow(
    /^HTTPS_PROXY must be an HTTP proxy, such as http:..proxy.example.com:3128.$/,
  );
});
