import { createRequire } from "node:module";
import * as z from "zod";
import { memoize, uniqueBy } from "../../model/collections.js";
import type { KeyPath } from "../../model/location.js";
import { isRecord, textAt, valueAt } from "../../model/values.js";
import {
  broken,
  missingField,
  report,
  wrongFormat,
  wrongType,
  type SchemaProblem,
} from "./schema-problem.js";

interface Model {
  readonly prototype: { validate(this: unknown): void };
}

interface SchemaError {
  readonly instancePath: string;
  readonly keyword: string;
  readonly params: { readonly missingProperty?: string; readonly type?: string };
}

/** A map or list inside a value, with the names that the validator asked it for. */
interface Visit {
  readonly keys: KeyPath;
  readonly value: object;
  readonly asked: Set<string>;
}

/** Kubernetes gained these after the library's release. They are admitted as they stand. */
const LATER_FIELDS = /(^|\.)(valueFrom\.fileKeyRef|restartPolicyRules|sources\.\d+\.podCertificate)$/;
/** Lists whose items must differ in these fields. */
const KEYED_LISTS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ["env", ["name"]],
  ["claims", ["name"]],
  ["ports", ["containerPort", "protocol"]],
  ["volumeMounts", ["mountPath"]],
  ["volumeDevices", ["devicePath"]],
]);
const QUANTITY = /(^|\.)((limits|requests)\.[^]+|sizeLimit|divisor)$/;

const modelOf = memoize((type: string): Model => {
  const folder = /^(LabelSelector|ObjectMeta)$/.test(type)
    ? "@kubernetes-models/apimachinery/apis/meta/v1"
    : "kubernetes-models/v1";
  return valueAt(createRequire(import.meta.url)(`${folder}/${type}`), type) as Model;
});

/** A Kubernetes type such as `Container`. Its schema is loaded when a manifest first uses it. */
export function core(type: string): z.ZodType {
  return z
    .unknown()
    .superRefine((value, context) => {
      report(coreProblems(type, value), context);
    })
    .meta({ core: type });
}

export function coreProblems(type: string, value: unknown): SchemaProblem[] {
  if (!isRecord(value)) return [wrongType([], "object")];
  const visits: Visit[] = [];
  const errors = errorsOf(modelOf(type), watched(value, [], visits));
  const problems = [...errors.flatMap((error) => problemsOf(error, value)), ...visits.flatMap(problemsAt)];
  return uniqueBy(problems, ({ keys }) => keys.join("\0"));
}

function errorsOf(model: Model, value: unknown): readonly SchemaError[] {
  try {
    model.prototype.validate.call(value);
    return [];
  } catch (error) {
    const errors = valueAt(error, "errors");
    if (!Array.isArray(errors)) throw error;
    return errors as SchemaError[];
  }
}

// The library ships compiled validators that pass over unknown fields. Each asks for every field
// that it knows, so a field that it never asked for is unknown.
function watched(value: unknown, keys: KeyPath, visits: Visit[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  const asked = new Set<string>();
  visits.push({ keys, value, asked });
  if (Array.isArray(value)) return value.map((item, index) => watched(item, [...keys, index], visits));
  const fields = Object.entries(value).map(
    ([key, item]) => [key, watched(item, [...keys, key], visits)] as const,
  );
  return new Proxy(Object.fromEntries(fields), {
    get: (target, key: string) => {
      asked.add(key);
      return target[key];
    },
  });
}

function problemsOf({ instancePath, keyword, params }: SchemaError, root: unknown): SchemaProblem[] {
  const keys = keysOf(instancePath, root);
  if (params.missingProperty) return [missingField([...keys, params.missingProperty])];
  if (QUANTITY.test(keys.join("."))) return [wrongFormat(keys, "quantity")];
  // A CRD carries neither the enums nor the integer widths of core types.
  if (keyword === "enum" || (keyword === "format" && Number.isInteger(valueAt(root, ...keys)))) return [];
  if (keyword === "type") return [wrongType(keys, params.type ?? "object")];
  return keyword === "format" ? [wrongFormat(keys, "kubernetes")] : [];
}

function keysOf(pointer: string, root: unknown): KeyPath {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce<KeyPath>(
      (keys, step) => [...keys, Array.isArray(valueAt(root, ...keys)) ? Number(step) : step],
      [],
    );
}

function problemsAt({ keys, value, asked }: Visit): SchemaProblem[] {
  if (Array.isArray(value)) return repeatedItems(keys, value);
  // It was asked nothing when it is itself unknown, mistyped or free-form.
  if (asked.size === 0) return [];
  return Object.entries(value).flatMap(([key, item]): SchemaProblem[] => {
    const own = [...keys, key];
    if (!asked.has(key))
      return LATER_FIELDS.test(own.join("."))
        ? []
        : [{ keys: own, category: "unknown", violation: { type: "unknown-field", fields: [...asked] } }];
    const fraction = typeof item === "number" && !Number.isInteger(item);
    return fraction && QUANTITY.test(own.join(".")) ? [wrongFormat(own, "quantity")] : [];
  });
}

function repeatedItems(keys: KeyPath, items: readonly unknown[]): SchemaProblem[] {
  const names = KEYED_LISTS.get(keys.at(-1));
  if (!names) return [];
  const seen = new Set<string>();
  return items.flatMap((item, index) => {
    const identity = names.map((name) => textAt(item, name) || (name === "protocol" ? "TCP" : "")).join("\0");
    const repeated = seen.has(identity);
    seen.add(identity);
    return repeated ? [broken([...keys, index], { type: "repeated-item", fields: names })] : [];
  });
}
