import * as z from "zod";
import { code } from "../../../../model/prose.js";
import { hasPlaceholder } from "../../../../model/secrets.js";
import { recordAt, type Fields } from "../../../../model/values.js";
import { coreFaults } from "../core-types.js";
import { withRules, type Fault } from "../schema-problem.js";
import { text, textMap } from "./common.js";

const MOST_ANNOTATION_BYTES = 256 * 1024;
const DNS_LABEL = /^[a-z\d]([-a-z\d]*[a-z\d])?$/;
const LABEL_VALUE = /^([a-z\d]([-\w.]{0,61}[a-z\d])?)?$/i;
const LABEL_FORM = "at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";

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

function keyFaults(metadata: Fields): Fault[] {
  return ["labels", "annotations"].flatMap((map) =>
    Object.keys(recordAt(metadata, map))
      .filter((key) => !isQualifiedName(map === "labels" ? key : key.toLowerCase()))
      .map((key) => ({
        is: "rule",
        keys: [map, key],
        says: `${code(key)} cannot be a key of \`${map}\``,
        fix: `Use ${LABEL_FORM}, after an optional \`domain/\`.`,
        judgedBy: [key],
      })),
  );
}

function annotationsFit(metadata: Fields): Fault[] {
  const bytes = Buffer.byteLength(Object.entries(recordAt(metadata, "annotations")).flat().join(""));
  return bytes > MOST_ANNOTATION_BYTES
    ? [{ is: "limit", keys: ["annotations"], must: "hold at most 256 KiB" }]
    : [];
}

const USUAL = {
  name: z
    .string()
    .refine(
      isSubdomain,
      "be at most 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end",
    ),
  namespace: text.refine(
    (name) => !name || hasPlaceholder(name) || (name.length <= 63 && DNS_LABEL.test(name)),
    "be at most 63 lower-case letters, digits and `-`, with a letter or digit at each end",
  ),
  labels: z.record(z.string(), z.string().regex(LABEL_VALUE, `be ${LABEL_FORM}`)).optional(),
  annotations: textMap,
};

/** Most objects have only the usual fields, and need not wait for the library to load. */
function otherFields(metadata: Fields): Fault[] {
  const others = Object.entries(metadata).filter(([key]) => !Object.hasOwn(USUAL, key));
  return others.length > 0 ? coreFaults("ObjectMeta", Object.fromEntries(others)) : [];
}

export const Metadata = withRules(z.looseObject(USUAL), keyFaults, annotationsFit, otherFields);
