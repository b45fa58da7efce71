import type { KeyPath } from "../../model/location.js";
import { masked } from "../../model/secrets.js";
import { asText, textAt, valueAt } from "../../model/values.js";

/** A key path with each list item's name in place of its position, which changes when a neighbour is added. */
export function namedPath(keys: KeyPath, body: unknown): string {
  return keys
    .map((key, index) => {
      if (typeof key === "string") return index === 0 ? key : `.${key}`;
      return `[${itemName(keys.slice(0, index + 1), body)}]`;
    })
    .join("");
}

function itemName(keys: KeyPath, body: unknown): string {
  const item = valueAt(body, ...keys);
  // Of the lists of plain values, only these are sure to hold no secret.
  if (/^(toolNames|requireApproval)$/.test(String(keys.at(-2)))) return asText(masked(item, keys));
  return textAt(item, "name") || textAt(item, "mcpServer", "name") || textAt(item, "agent", "name");
}
