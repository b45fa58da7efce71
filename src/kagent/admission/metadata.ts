import * as z from "zod";
import { flatMap } from "../../model/collections.js";
import { hasPlaceholder } from "../../model/secrets.js";
import { recordAt, type Fields } from "../../model/values.js";
import { coreProblems } from "./core-types.js";
import { text, textMap } from "./fields.js";
import { broken, inFormat, withRules, wrongFormat, type SchemaProblem } from "./schema-problem.js";

const MOST_ANNOTATION_BYTES = 256 * 1024;
const DNS_LABEL = /^[a-z\d]([-a-z\d]*[a-z\d])?$/;
const LABEL_VALUE = /^([a-z\d]([-\w.]{0,61}[a-z\d])?)?$/i;

function isSubdomain(name: string): boolean {
  return name.length <= 253 && name.split(".").every((label) => DNS_LABEL.test(label));
}

function isQualifiedName(key: string): boolean {
  const [name = "", prefix, extra] = key.split("/").reverse();
  return (
    name !== "" &&
    LABEL_VALUE.test(name) &&
    extra === undefined &&
    (prefix === undefined || isSubdomain(prefix))
  );
}

function keyProblems(metadata: Fields): SchemaProblem[] {
  return flatMap(["labels", "annotations"], (map) =>
    Object.keys(recordAt(metadata, map))
      .filter((key) => !isQualifiedName(map === "labels" ? key : key.toLowerCase()))
      .map((key) => ({ ...broken([map, key], { type: "invalid-key" }), judgedBy: [key] })),
  );
}

function annotationsFit(metadata: Fields): SchemaProblem[] {
  if (metadata.annotations === undefined) return [];
  const bytes = Buffer.byteLength(Object.entries(recordAt(metadata, "annotations")).flat().join(""));
  return bytes > MOST_ANNOTATION_BYTES ? [wrongFormat(["annotations"], "annotations-size")] : [];
}

const USUAL = {
  name: z.string().refine(isSubdomain, inFormat("dns-subdomain")),
  namespace: text.refine(
    (name) => !name || hasPlaceholder(name) || (name.length <= 63 && DNS_LABEL.test(name)),
    inFormat("dns-label"),
  ),
  labels: z.record(z.string(), z.string().regex(LABEL_VALUE, inFormat("label-value"))).optional(),
  annotations: textMap,
};

/** Most objects have only the usual fields, and need not wait for the library to load. */
function otherFields(metadata: Fields): SchemaProblem[] {
  if (Object.keys(metadata).every((key) => Object.hasOwn(USUAL, key))) return [];
  const others = Object.entries(metadata).filter(([key]) => !Object.hasOwn(USUAL, key));
  return coreProblems("ObjectMeta", Object.fromEntries(others));
}

export const Metadata = withRules(z.looseObject(USUAL), keyProblems, annotationsFit, otherFields);
