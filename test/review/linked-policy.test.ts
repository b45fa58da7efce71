import { expect, test } from "vitest";
import { review } from "../../src/review/review.js";
import { basics, linksTo, server, shared, user } from "../support/linked.js";
import { NOW, tree } from "../support/manifests.js";
import { policyRepository } from "../support/policy.js";

const sales = [user("sales/sales", shared("crm")), ...basics("sales")];
const environments = { dev: { paths: ["staging"] }, prod: { paths: ["live"] } };

/** The platform deletes its server from `prod`. */
const broken = (policy) =>
  review({
    repository: "acme/platform",
    policy: policyRepository(policy),
    linked: linksTo({ sales: { "staging/all.yaml": sales, "live/all.yaml": sales } }),
    base: tree({ "dev/crm.yaml": server("crm"), "prod/crm.yaml": server("crm") }),
    head: tree({ "dev/crm.yaml": server("crm") }),
    now: NOW,
  })
    .findings.filter(({ rule }) => rule === "reference-deleted")
    .map(({ location, environments: names }) => `${location.repository}:${location.path} ${names}`);

test("a linked repository has the environments that the policy's entries give to it", () => {
  expect(broken({ repositories: [{ match: "acme/sales", environments }] })).toEqual([
    "acme/sales:live/all.yaml prod",
  ]);
});

test("and not those that they give to the reviewed one", () => {
  const own = { dev: { paths: ["dev", "live"] }, prod: { paths: ["prod", "staging"] } };
  const repositories = [
    { match: "acme/platform", environments: own },
    { match: "acme/sales", environments },
  ];
  expect(broken({ repositories })).toEqual(["acme/sales:live/all.yaml prod"]);
});
