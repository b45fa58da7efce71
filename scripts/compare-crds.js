// Lists the differences between our schemas and a folder of kagent's CRDs.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAllDocuments } from "yaml";
import { z } from "zod";
import { coreProblems } from "../dist/kagent/admission/core-types.js";
import { SCHEMAS } from "../dist/kagent/v0/admission/schemas/objects.js";
import { V1_SCHEMAS } from "../dist/kagent/v1/admission/schemas/objects.js";

/** Our schemas by API group, then by `Kind/version`. */
const GROUPS = new Map([
  ["kagent.dev", [...SCHEMAS]],
  ["api.kagent.dev", [...V1_SCHEMAS].map(([kind, schema]) => [`${kind}/v1alpha3`, schema])],
]);
const KEYWORDS = [
  "type",
  "enum",
  "required",
  "default",
  "pattern",
  "format",
  "minimum",
  "maximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
];
const SAMPLES = { string: "1", integer: 1, number: 1, boolean: true };

function keyword(schema, name) {
  const value = schema[name];
  if (Array.isArray(value)) return JSON.stringify(value.toSorted());
  // The API server does not enforce integer widths, and zod adds bounds of its own.
  if ((name === "format" && schema.type === "integer") || Math.abs(value) === Number.MAX_SAFE_INTEGER)
    return "none";
  return (
    JSON.stringify(
      name === "pattern" ? value?.replaceAll("\\/", "/").replaceAll("[:space:]", "\\s") : value,
    ) ?? "none"
  );
}

function compare(ours, theirs, path) {
  if (!ours && !theirs) return [];
  if (!ours || !theirs) return [`${path}: only in ${ours ? "our schema" : "the CRD"}`];
  if (ours.core) return compareCore(ours.core, theirs, path);
  return [
    ...KEYWORDS.filter((name) => keyword(ours, name) !== keyword(theirs, name)).map(
      (name) =>
        `${path}: ${name} is ${keyword(theirs, name)} in the CRD and ${keyword(ours, name)} in our schema`,
    ),
    ...fieldNames(ours, theirs).flatMap((name) =>
      compare(ours.properties?.[name], theirs.properties?.[name], `${path}.${name}`),
    ),
    ...compare(ours.items, theirs.items, `${path}[]`),
    ...compare(ours.additionalProperties, otherFields(theirs), `${path}.*`),
  ];
}

function otherFields(schema) {
  const isFree = schema.type === "object" && schema["x-kubernetes-preserve-unknown-fields"];
  return isFree ? {} : schema.additionalProperties;
}

function fieldNames(...schemas) {
  return [...new Set(schemas.flatMap((schema) => Object.keys(schema?.properties ?? {})))];
}

/** A core type has a validator and no schema to read, so it is shown a value with every field of the CRD's. */
function compareCore(type, theirs, path) {
  return coreProblems(type, sample(theirs))
    .filter(({ category }) => category !== "limit")
    .map(
      ({ category, keys }) => `${path}.${keys.join(".")}: differs from the library's ${type} (${category})`,
    );
}

function sample(schema) {
  if (schema.items) return [sample(schema.items)];
  if (schema.type !== "object") return SAMPLES[schema.type] ?? "1";
  return Object.fromEntries(
    Object.entries(schema.properties ?? {}).map(([name, field]) => [name, sample(field)]),
  );
}

function compareObject(type, schema, theirs) {
  if (!theirs) return [`${type}: no CRD in the folder`];
  const ours = z.toJSONSchema(schema, { io: "input" }).properties;
  const namesOnly = (status) => ({
    properties: Object.fromEntries(fieldNames(status).map((name) => [name, {}])),
  });
  return [
    ...compare(ours.spec, theirs.spec, `${type} spec`),
    ...compare(namesOnly(ours.status), namesOnly(theirs.status), `${type} status`),
  ];
}

function readCrds(folder, group) {
  return new Map(
    readdirSync(folder)
      .filter((file) => /\.(ya?ml|json)$/.test(file))
      .flatMap((file) => parseAllDocuments(readFileSync(join(folder, file), "utf8")))
      .map((document) => document.toJS())
      .filter((crd) => crd?.kind === "CustomResourceDefinition" && crd.spec.group === group)
      .flatMap(({ spec }) =>
        spec.versions.map(({ name, schema }) => [
          `${spec.names.kind}/${name}`,
          schema.openAPIV3Schema.properties,
        ]),
      ),
  );
}

try {
  const folder = process.argv[2];
  if (!folder) throw new Error("Usage: npm run compare-crds -- FOLDER");
  const kinds = [...GROUPS].flatMap(([group, schemas]) => {
    const crds = readCrds(folder, group);
    return crds.size > 0 ? schemas.map(([type, schema]) => compareObject(type, schema, crds.get(type))) : [];
  });
  if (kinds.length === 0) throw new Error(`${folder} holds no CRD of kagent.`);
  const differences = kinds.flat();
  console.log(differences.join("\n") || `No difference in ${kinds.length} kinds.`);
  process.exitCode = differences.length > 0 ? 1 : 0;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
