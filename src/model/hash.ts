import { hash } from "node:crypto";
import { isRecord } from "./values.js";

/** JSON with sorted keys, so that equal values give equal text. */
export function canonical(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  return JSON.stringify(value ?? null, (_key, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

/** 80 bits, in hex. */
export function fingerprint(value: unknown): string {
  return hash("sha256", canonical(value)).slice(0, 20);
}
