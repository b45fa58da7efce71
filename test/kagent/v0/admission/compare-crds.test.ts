import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { SCHEMAS } from "../../../../src/kagent/v0/admission/schemas/objects.js";
import { V1_SCHEMAS } from "../../../../src/kagent/v1/admission/schemas/objects.js";

test("lists each difference planted in a CRD, and nothing else", () => {
  const folder = mkdtempSync(join(tmpdir(), "crds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const schema = z.toJSONSchema(SCHEMAS.get("RemoteMCPServer/v1alpha2"), { io: "input" });
  const { spec } = schema.properties;
  spec.required.push("timeout");
  spec.properties.retries = { type: "integer" };
  spec.properties.protocol.enum.push("GRPC");
  spec.properties.timeout.default = "5s";
  spec.properties.url.maxLength = 10;
  spec.properties.allowedNamespaces.properties.selector = {
    type: "object",
    properties: { matchNames: { type: "string" } },
  };
  const versions = [{ name: "v1alpha2", schema: { openAPIV3Schema: schema } }];
  const crd = {
    kind: "CustomResourceDefinition",
    spec: { group: "kagent.dev", names: { kind: "RemoteMCPServer" }, versions },
  };
  writeFileSync(join(folder, "crd.json"), JSON.stringify(crd));

  const { status, stdout } = spawnSync(process.execPath, ["scripts/compare-crds.js", folder], {
    encoding: "utf8",
  });

  expect(status).toBe(1);
  expect(stdout).toContain("ModelConfig/v1alpha2: no CRD in the folder");
  expect(stdout.match(/(?<=^RemoteMCPServer\S+ )\S+ \w+/gm)).toEqual([
    "spec: required",
    "spec.url: maxLength",
    "spec.protocol: enum",
    "spec.allowedNamespaces.selector.matchNames: differs",
    "spec.timeout: default",
    "spec.retries: only",
  ]);
});

test("compares a CRD of 1.0 with the schema of its own group", () => {
  const folder = mkdtempSync(join(tmpdir(), "crds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const schema = z.toJSONSchema(V1_SCHEMAS.get("Agent"), { io: "input" });
  schema.properties.spec.properties.egressPolicyRefs.maxItems = 8;
  const versions = [{ name: "v1alpha3", schema: { openAPIV3Schema: schema } }];
  const spec = { group: "api.kagent.dev", names: { kind: "Agent" }, versions };
  writeFileSync(join(folder, "crd.json"), JSON.stringify({ kind: "CustomResourceDefinition", spec }));

  const { stdout } = spawnSync(process.execPath, ["scripts/compare-crds.js", folder], { encoding: "utf8" });

  expect(stdout.match(/^Agent\/.*/gm)).toEqual([
    "Agent/v1alpha3 spec.egressPolicyRefs: maxItems is 8 in the CRD and 16 in our schema",
  ]);
});
