import { LimitError } from "./errors.js";

const MiB = 1024 * 1024;

/** Each is far above real use. docs/limits.md lists them. */
export const LIMITS = {
  "file size": { most: 16 * MiB, unit: "bytes" },
  "file count": { most: 200_000, unit: "files" },
  "manifest total": { most: 256 * MiB, unit: "bytes" },
  nesting: { most: 100, unit: "levels" },
  "alias expansion": { most: 100_000, unit: "values" },
  "template output": { most: 32 * MiB, unit: "bytes" },
  "prompt size": { most: MiB, unit: "characters" },
  "template steps": { most: 100_000, unit: "steps" },
  "object count": { most: 200_000, unit: "objects" },
  "source count": { most: 20_000, unit: "sources" },
  "build time": { most: 15_000, unit: "ms" },
  "build memory": { most: 2048 * MiB, unit: "bytes" },
  "rule time": { most: 10_000, unit: "ms" },
} as const;

export type Limit = keyof typeof LIMITS;

export function pastLimit(limit: Limit, what: string): string {
  const { most, unit } = LIMITS[limit];
  // `toLocaleString` loads locale data, which every start would wait for.
  return `${what} is past the ${limit} limit of ${String(most).replace(/\B(?=(\d{3})+$)/g, ",")} ${unit}.`;
}

export function enforceLimit(limit: Limit, amount: number, what: string): void {
  if (amount > LIMITS[limit].most) throw new LimitError(pastLimit(limit, what));
}
