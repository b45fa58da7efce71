import * as z from "zod";
import type { ClusterObject } from "../../../cluster/cluster.js";
import { memoize } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import { hasNull, recordAt, valueAt } from "../../../model/values.js";
import { namedPath } from "../../admission/problem-key.js";
import type { ObjectProblem } from "../../checks/object-problem.js";
import { SCHEMAS } from "../admission/schemas/objects.js";

const jsonSchemaOf = memoize((schema: z.ZodType): unknown => z.toJSONSchema(schema, { io: "input" }));
/** The fields of Kubernetes' own types that may have a default. */
const CORE_DEFAULTS = /^(name|protocol)$/;

/** A null list item is left to the schema, which refuses it however it is applied. */
function nullsIn(value: unknown, node: unknown, above: KeyPath): KeyPath[] {
  const isCore = valueAt(node, "core") !== undefined;
  if (Array.isArray(value))
    return value.flatMap((item, index) =>
      nullsIn(item, isCore ? node : valueAt(node, "items"), [...above, index]),
    );
  return Object.entries(recordAt(value)).flatMap(([key, item]) => {
    const field = isCore ? node : (valueAt(node, "properties", key) ?? valueAt(node, "additionalProperties"));
    if (item !== null) return nullsIn(item, field, [...above, key]);
    const hasDefault = isCore ? CORE_DEFAULTS.test(key) : valueAt(field, "default") !== undefined;
    return field && !hasDefault ? [[...above, key]] : [];
  });
}

/** Client-side apply drops a null field. Server-side apply refuses it, unless a default takes its place. */
export function nullFields({ kind, version, body, written, manifest }: ClusterObject): ObjectProblem[] {
  const mode = manifest.applyMode ?? (typeof written === "string" ? "helm" : "client-side");
  const schema = mode !== "client-side" && hasNull(body.spec) && SCHEMAS.get(`${kind}/${version}`);
  if (!schema) return [];
  return nullsIn(body.spec, valueAt(jsonSchemaOf(schema), "properties", "spec"), ["spec"]).map((keys) => ({
    cause: { type: "null-field", keys, isHelm: mode === "helm" },
    key: namedPath(keys, body),
    keys,
    atMost: mode === "helm" ? "warning" : undefined,
  }));
}
