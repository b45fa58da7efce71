import { expect, test } from "vitest";
import { diff, findings, object, rows } from "../../support/manifests.js";

const v1 = (kind, name, spec) => object("api.kagent.dev/v1alpha3", kind, `kagent/${name}`, { spec });
const rules = (...objects) => findings({ "kagent.yaml": objects }).map(({ rule }) => rule);

const installed = (harnesses) => [
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kagent/kagent", {
    spec: {
      chart: {
        spec: { chart: "kagent", version: "1.0.1", sourceRef: { kind: "HelmRepository", name: "kagent" } },
      },
      values: { harnesses, substrateWorkerPool: { create: true } },
    },
  }),
  v1("Agent", "ops", {
    harnessRef: { name: "kagent-default" },
    template: { inline: { modelConfig: { name: "default-model-config" } } },
  }),
];

test.for([
  [{ enabled: true }, false],
  [{ enabled: true, kagent: { enabled: false } }, true],
  [{ enabled: false }, true],
])("the chart's `harnesses` value decides its Harnesses: %j", ([harnesses, isMissing]) => {
  expect(rules(...installed(harnesses)).includes("reference-unknown")).toBe(isMissing);
});

test("another `harnesses.snapshotLocation` is high", () => {
  const result = diff(
    { "kagent.yaml": installed({ enabled: true }) },
    { "kagent.yaml": installed({ enabled: true, snapshotLocation: "s3://other/" }) },
  );
  expect(rows(result)).toContain("high snapshots-changed snapshotPolicy.location");
});

test.for([
  ["placeholder-for-the-gateway", false],
  ["injected_later", false],
  ["placeholder-8f3a91c07b", true],
  ["correct-horse-battery", true],
])("a Harness variable that holds %s", ([value, isCredential]) => {
  const harness = v1("Harness", "plain", {
    kagent: {},
    env: [{ name: "SHOP_API_KEY", value }],
    substrate: { workerPoolRef: { name: "kagent-default" }, snapshotPolicy: { location: "s3://saved/" } },
  });
  expect(rules(harness).includes("credential-in-manifest")).toBe(isCredential);
});

test.for([
  ["https://shop.${DOMAIN}", false],
  ["https://*.${DOMAIN}:${PORT}", false],
  ["https://shop.${DOMAIN}/orders", true],
  ["https://Shop.${DOMAIN}", true],
])("an origin is judged by the text around its variables: %s", ([origin, isRefused]) => {
  expect(rules(v1("EgressPolicy", "web", { destinations: [{ origin }] })).includes("schema")).toBe(isRefused);
});
