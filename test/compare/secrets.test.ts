import { describe, expect, test } from "vitest";
import { agent, diff, fromSecret, object, remote, rows, tools } from "../support/manifests.js";

const external = (name, target, key = "reader", spec = {}) =>
  object("external-secrets.io/v1", "ExternalSecret", name, {
    spec: { target: { name: target }, data: [{ secretKey: "key", remoteRef: { key } }], ...spec },
  });
const vault = (destination, spec = {}) =>
  object("secrets.hashicorp.com/v1beta1", "VaultStaticSecret", "a", {
    spec: { mount: "kv", path: "reader", vaultAuthRef: "team", destination, ...spec },
  });
const users = (url) => [
  agent("sales", { tools: [tools("crm", ["get_a"])] }),
  remote("crm", { url, headersFrom: [fromSecret("Authorization", "token")] }),
];
const [INSIDE, OUTSIDE] = [users("http://crm.team.svc/mcp"), users("https://crm.example.com/mcp")];
const between = (base, head, beside = OUTSIDE) => diff([...beside, ...base], [...beside, ...head]);

describe("the source of a Secret in use", () => {
  const [reader, admin] = [external("a", "token"), external("b", "token", "admin")];
  const idle = external("b", "other", "admin");
  const unmade = external("a", "token", "reader", { target: { name: "token", creationPolicy: "None" } });

  test.for([
    ["fills another Secret", [reader], [external("a", "other")], ["medium secret-changed a"]],
    ["goes", [reader], [], ["medium secret-changed a"]],
    ["makes nothing", [reader], [unmade], ["medium secret-changed a"]],
    ["is new", [], [reader], ["medium secret-changed a"]],
    ["filled another Secret", [idle], [admin], ["high secret-changed b"]],
    [
      "changes places with another",
      [reader, idle],
      [external("a", "other"), admin],
      ["high secret-changed b"],
    ],
    ["leaves it to another", [admin, reader], [admin], ["high secret-changed a"]],
    ["is Vault's", [vault({ name: "other" })], [vault({ name: "token" })], ["high secret-changed a"]],
    ["is renamed", [reader], [external("b", "token")], []],
    ["is not one", [idle], [external("b", "third", "admin")], []],
  ])("%s", ([, base, head, expected]) => {
    const result = between(base, head);
    expect(rows(result)).toEqual(expected);
    expect(result.changes.map(({ affects }) => affects)).toEqual(expected.map(() => ["Agent/team/sales"]));
  });

  test("says that it no longer supplies it", () => {
    expect(between([reader], [external("a", "other")]).changes[0].summary).toBe(
      "`sales` uses `crm`, with credentials from ExternalSecret `a`, which no longer supplies a credential.",
    );
  });
});

describe("the fingerprint of another credential", () => {
  const fingerprintsOf = (base, head) =>
    between(base, head, INSIDE).changes.flatMap((each) => each.fingerprints);
  const labelled = (key) =>
    external("a", "token", key, {
      target: { name: "token", template: { metadata: { labels: { team: "sales" } } } },
    });
  const made = (spec) => vault({ name: "token", create: true }, spec);

  // Approvals are stored under these. They are what the first release gives.
  test.for([
    ["a remote key", [external("a", "token")], [external("a", "token", "admin")], "e04eb7a610171a031654"],
    ["a template with labels", [labelled("reader")], [labelled("admin")], "8c803aca437d1307a0c0"],
    ["a path in Vault", [made({})], [made({ path: "admin" })], "9f740787fa7ef1f17c22"],
  ])("stays as it was released for %s", ([, base, head, expected]) => {
    expect(fingerprintsOf(base, head)).toEqual([expected]);
  });

  test("covers another login to the store", () => {
    const all = [{}, { vaultAuthRef: "root" }, { vaultAuthRef: "other" }].flatMap((spec) =>
      fingerprintsOf([made({})], [made({ path: "admin", ...spec })]),
    );
    expect(new Set(all).size).toBe(3);
  });
});
