import * as z from "zod";
import { valueAt } from "../../../../model/values.js";
import { flag, LocalReference } from "../../../admission/fields.js";
import { bothSet, broken, inFormat, missingField, needed, report, withRules, type CrossFieldRule } from "../../../admission/schema-problem.js";

export const filled = z.string().min(1);
export const Digest = z.string().regex(/^[^\s@]+@sha256:[a-f0-9]{64}$/, inFormat("digest"));
export const AnyMap = z.looseObject({});

/** The gateway sets these itself. */
export const RESERVED_HEADER =
  /^(host|connection|content-length|transfer-encoding|te|trailer|upgrade|keep-alive|proxy-authorization|proxy-authenticate|cookie)$/i;

/** A list whose items differ in `field`, or are different texts. */
export function distinct(list: z.ZodArray, field?: string): z.ZodType {
  return list.superRefine(
    (items, context) => {
      const seen = new Set<unknown>();
      items.forEach((item, index) => {
        const identity = field ? valueAt(item, field) : item;
        if (typeof identity === "string" && identity && seen.has(identity))
          report([broken([index], { type: "repeated-item", fields: field ? [field] : [] })], context);
        seen.add(identity);
      });
    },
    { when: ({ value }) => Array.isArray(value) },
  );
}

/** `false` and `""` count as set. */
export function atMostOne(...names: string[]): CrossFieldRule {
  return (fields) => {
    const [first = "", ...others] = names.filter((name) => fields[name] !== undefined);
    return others.map((other) => bothSet(first, other));
  };
}

export function atLeastOne(...names: [string, ...string[]]): CrossFieldRule {
  return (fields) =>
    names.some((name) => fields[name] !== undefined)
      ? []
      : [needed(names[0], { type: "choice-missing", fields: names })];
}

export function exactlyOne(...names: [string, ...string[]]): CrossFieldRule {
  return (fields) => [...atLeastOne(...names)(fields), ...atMostOne(...names)(fields)];
}

export function needs(field: string, other: string): CrossFieldRule {
  return (fields) =>
    fields[field] !== undefined && fields[other] === undefined
      ? [needed(other, { type: "needed-by", field })]
      : [];
}

function notEmpty(name: string): CrossFieldRule {
  return (fields) => (fields[name] === "" ? [missingField([name])] : []);
}

export const LocalRef = withRules(LocalReference, notEmpty("name"));
export const KeyRef = z.strictObject({ name: filled, key: filled });
export const PolicyRefs = distinct(z.array(LocalRef).max(16), "name").optional();

export const ModelRef = z.strictObject({
  name: filled
    .max(253)
    .regex(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/, inFormat("model-name")),
  namespace: z
    .string()
    .max(63)
    .regex(/^$|^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/, inFormat("dns-label"))
    .optional(),
});

export const SecretKey = withRules(
  LocalReference.extend({ key: z.string(), optional: flag }),
  notEmpty("name"),
  notEmpty("key"),
  ({ optional }) => (optional === true ? [broken(["optional"], "secret-not-optional")] : []),
);

export const ActorJwt = z.strictObject({
  audiences: distinct(
    z
      .array(filled.max(512).refine((audience) => audience !== "kagent-runtime", inFormat("audience")))
      .min(1)
      .max(16),
  ),
  expirationSeconds: z.int().min(300).max(3600).default(900),
});

export const VerifyOnlyTls = z.strictObject({ disableVerify: z.boolean().default(false) });
