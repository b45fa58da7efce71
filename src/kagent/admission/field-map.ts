import * as z from "zod";
import { memoize } from "../../model/collections.js";
import { ITEM } from "../../model/schema-path.js";
import { recordAt, valueAt } from "../../model/values.js";

/** A map in a schema: its path, with `ITEM` for list positions, and its fields. */
export interface Block {
  readonly steps: readonly string[];
  readonly fields: readonly string[];
}

export const blocksOf = memoize((schema: z.ZodType) =>
  blocksUnder(z.toJSONSchema(schema, { io: "input" }), []),
);

function blocksUnder(node: unknown, steps: readonly string[]): Block[] {
  const items = valueAt(node, "items");
  if (items) return blocksUnder(items, [...steps, ITEM]);
  const fields = Object.entries(recordAt(node, "properties"));
  if (fields.length === 0) return [];
  return [
    { steps, fields: fields.map(([name]) => name) },
    ...fields.flatMap(([name, field]) => blocksUnder(field, [...steps, name])),
  ];
}
