import type { KeyPath } from "./location.js";

// Capabilities count even when a manifest is invalid, so these readers take any shape and never throw.

export type Fields = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function childOf(value: unknown, key: string | number): unknown {
  const has = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return has ? ((value as Fields)[key] ?? undefined) : undefined;
}

function follow(root: unknown, keys: KeyPath): unknown {
  let value: unknown = root ?? undefined;
  for (let at = 0; at < keys.length && value !== undefined; at += 1) value = childOf(value, keys[at] ?? "");
  return value;
}

export function valueAt(root: unknown, ...keys: KeyPath): unknown {
  return follow(root, keys);
}

/** A scalar as text, and "" for anything else. */
export function asText(value: unknown): string {
  if (typeof value === "string") return value;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : "";
}

export function textAt(root: unknown, ...keys: KeyPath): string {
  return asText(follow(root, keys));
}

export function listAt(root: unknown, ...keys: KeyPath): readonly unknown[] {
  const value = follow(root, keys);
  return Array.isArray(value) ? value : [];
}

export function textsAt(root: unknown, ...keys: KeyPath): string[] {
  return listAt(root, ...keys).map(asText);
}

export function recordAt(root: unknown, ...keys: KeyPath): Fields {
  const value = follow(root, keys);
  return isRecord(value) ? value : {};
}

export function textMapAt(root: unknown, ...keys: KeyPath): Record<string, string> {
  return Object.fromEntries(
    Object.entries(recordAt(root, ...keys)).map(([key, value]) => [key, asText(value)]),
  );
}

export function hasNull(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasNull);
  if (isRecord(value)) for (const key in value) if (hasNull(value[key])) return true;
  return value === null;
}
