import { fingerprint } from "../../model/hash.js";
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
  if (keys.at(-3) === "mcp" && typeof item === "string") return asText(masked(item, keys));
  if (keys.at(-2) === "destinations") return fingerprint(textAt(item, "origin"));
  // An entry that names another server keeps its faults, so the server is no part of this.
  return textAt(item, "name") || textAt(item, "subAgent", "name") || textAt(item, "agent", "name");
}
