import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../src/app/config.js";
import { InputError } from "../../src/model/errors.js";

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const pem = privateKey.export({ type: "pkcs1", format: "pem" }).toString();
const env = { APP_ID: "1", PRIVATE_KEY: pem, WEBHOOK_SECRET: "secret" };

test.each([
  [{ WEBHOOK_SECRET: undefined }, "WEBHOOK_SECRET must be set"],
  [{ WEBHOOK_SECRET: " " }, "WEBHOOK_SECRET must be set"],
  [{ APP_ID: "Iv1.abc" }, "APP_ID must be set to the App's numeric id"],
  [{ PRIVATE_KEY: "" }, "PRIVATE_KEY or PRIVATE_KEY_PATH must be set"],
  [{ PRIVATE_KEY: pem.slice(0, 200) }, "PRIVATE_KEY is not a private key"],
  [{ PRIVATE_KEY: "", PRIVATE_KEY_PATH: "missing.pem" }, "cannot be read (ENOENT)"],
  [{ PORT: "70000" }, "PORT must be at most 65535"],
  [{ GHE_HOST: "https://github.example.com" }, "GHE_HOST must be a host name"],
  [{ POLICY_REPOSITORY: "acme" }, "POLICY_REPOSITORY must be OWNER/NAME"],
  [{ POLICY_REPOSITORY: "acme/a other/b" }, "POLICY_REPOSITORY must be OWNER/NAME"],
  [{ POLICY_REPOSITORY: "acme/a,Acme/b" }, "one repository for each owner"],
  [{ LOG_LEVEL: "loud" }, "LOG_LEVEL must be one of"],
])("bad configuration is refused by name (%#)", (edit, message) => {
  expect(() => readConfig({ ...env, ...edit })).toThrow(InputError);
  expect(() => readConfig({ ...env, ...edit })).toThrow(message);
});

test("the key may be on one line, in base64, or in a file", () => {
  const directory = mkdtempSync(join(tmpdir(), "key-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const path = join(directory, "key.pem");
  writeFileSync(path, pem.replaceAll("\n", "\r\n"));
  const forms = [
    { PRIVATE_KEY: pem.replaceAll("\n", "\\n") },
    { PRIVATE_KEY: btoa(pem) },
    { PRIVATE_KEY: "", PRIVATE_KEY_PATH: path },
  ];
  for (const form of forms) expect(readConfig({ ...env, ...form })).toEqual(readConfig(env));
});

test("Enterprise Server's API is under /api/v3", () => {
  expect(readConfig({ ...env, GHE_HOST: "github.example.com" }).baseUrl).toBe(
    "https://github.example.com/api/v3",
  );
});
