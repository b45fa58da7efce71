import type * as z from "zod";
import type { Replacement } from "../../model/causes/admission.js";
import type { KeyPath } from "../../model/location.js";
import { nearest } from "../../model/nearest.js";
import type { Fix } from "../../model/problem.js";
import { ITEM, schemaPath, stepsOf } from "../../model/schema-path.js";
import { isRecord, valueAt } from "../../model/values.js";
import { blocksOf, type Block } from "./field-map.js";
import type { SchemaProblem } from "./schema-problem.js";

/** A path that the API does not have, what it takes instead, and the fields of that form. */
export type ReplacedField = readonly [path: RegExp, by: Replacement, fields?: readonly string[]];

type Explanation = Pick<SchemaProblem, "violation" | "standsFor" | "autofix">;

/** What the author of an unknown field most likely meant. */
export function explainUnknown(
  { keys, violation }: SchemaProblem,
  body: unknown,
  schema: z.ZodType,
  replacedFields: readonly ReplacedField[],
): Explanation {
  const [parent, name] = [keys.slice(0, -1), String(keys.at(-1))];
  const [, by, newFields = []] = replacedFields.find(([path]) => path.test(schemaPath(keys))) ?? [];
  if (by)
    return {
      violation: { type: "replaced-field", by },
      standsFor: newFields.map((field) => [...parent, field]),
    };
  const blocks = blocksOf(schema);
  // A core type has no schema to read, and names its own fields.
  const known = violation.type === "unknown-field" ? violation.fields : undefined;
  const fields = known ?? blocks.find(({ steps }) => schemaPath(steps) === schemaPath(parent))?.fields ?? [];
  if (name === "false" && fields.includes("n")) return { violation: { type: "unquoted-n" } };
  const meant = nearest(name, fields, name.length > 4 ? 2 : 1);
  const home =
    known || meant?.toLowerCase() === name.toLowerCase() ? undefined : homeOf(name, parent, blocks);
  if (home) return misplaced(keys, home, body);
  return meant ? misspelt(parent, meant, body) : { violation: { type: "unknown-field", fields } };
}

function misspelt(parent: KeyPath, meant: string, body: unknown): Explanation {
  const alreadySet = valueAt(body, ...parent, meant) !== undefined;
  return {
    violation: { type: "misspelt-field", meant, alreadySet },
    standsFor: [[...parent, meant]],
    ...(!alreadySet && { autofix: { type: "rename-key", to: meant } }),
  };
}

function sharedLength(steps: readonly string[], parent: KeyPath): number {
  const own = stepsOf(parent);
  const differs = steps.findIndex((step, index) => step !== own[index]);
  return differs < 0 ? steps.length : differs;
}

/** The closest block that has a field of this name, if it is close and has no equal. */
function homeOf(name: string, parent: KeyPath, blocks: readonly Block[]): Block | undefined {
  const distance = ({ steps }: Block): number =>
    steps.length + parent.length - 2 * sharedLength(steps, parent);
  const [best, next] = blocks
    .filter((block) => block.fields.includes(name) && distance(block) <= 2)
    .sort((a, b) => distance(a) - distance(b));
  return best && next && distance(best) === distance(next) ? undefined : best;
}

function misplaced(keys: KeyPath, { steps }: Block, body: unknown): Explanation {
  const parent = keys.slice(0, -1);
  const shared = sharedLength(steps, parent);
  const [up, down] = [parent.slice(shared), steps.slice(shared)];
  const home = [...parent.slice(0, shared), ...down];
  const target = [...home, ...keys.slice(-1)];
  const free = isRecord(valueAt(body, ...home)) && valueAt(body, ...target) === undefined;
  const autofix = free && !stepsOf([...up, ...down]).includes(ITEM) ? moveOf(up, down) : undefined;
  return {
    violation: { type: "misplaced-field", home: steps },
    standsFor: [target, target.slice(0, shared + 1)],
    ...(autofix && { autofix }),
  };
}

function moveOf(up: KeyPath, down: KeyPath): Fix | undefined {
  if (up.length === 0) return { type: "move-into", sibling: down };
  return down.length === 0 ? { type: "move-out", levels: up.length } : undefined;
}
