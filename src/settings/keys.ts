import { unique } from "../model/collections.js";
import { childOf, isRecord, type Fields } from "../model/values.js";

// Settings as they are written, before defaults fill them in.

/** One setting, such as `approvals.high`. */
export type Key = readonly string[];

/** The maps that only group keys. */
const GROUPS = /^(kagent|approvals|tools|rules|owners|environments(\0[^\0]*(\0approvals)?)?)$/;
/** These lists add up, unless the upper one is empty. Any other replaces the one below it. */
const ADD_UP = ["ignore", "external", "trustedHosts", "waivers", "allow"];

function isGroup(value: unknown, key: Key): value is Fields {
  return isRecord(value) && GROUPS.test(key.join("\0"));
}

export function writtenKeys(written: Fields, above: Key = []): Key[] {
  return Object.entries(written).flatMap(([name, value]) => {
    const key = [...above, name];
    return isGroup(value, key) ? writtenKeys(value, key) : [key];
  });
}

export function keyName(key: Key): string {
  return key.join(".");
}

/** Whether a key is one of those named, or lies under one. */
export function isAmong(key: Key, names: readonly string[]): boolean {
  return names.some((name) => `${keyName(key)}.`.startsWith(`${name}.`));
}

export function isEnvironmentPaths(key: Key): boolean {
  return key[0] === "environments" && key[2] === "paths";
}

function laidOver(under: unknown, over: unknown, key: Key): unknown {
  if (isRecord(under) && isRecord(over)) return layOver(under, over, key);
  if (!Array.isArray(under) || !Array.isArray(over)) return over ?? under;
  const addsUp = isEnvironmentPaths(key) || (over.length > 0 && ADD_UP.includes(keyName(key)));
  return addsUp ? unique<unknown>([under, over].flat()) : over;
}

export function layOver(under: Fields, over: Fields, above: Key = []): Fields {
  return Object.fromEntries(
    unique([...Object.keys(under), ...Object.keys(over)]).map((name) => [
      name,
      laidOver(childOf(under, name), childOf(over, name), [...above, name]),
    ]),
  );
}

export function onlyKeys(written: Fields, isWanted: (key: Key) => boolean, above: Key = []): Fields {
  return Object.fromEntries(
    Object.entries(written).flatMap(([name, value]) => {
      const key = [...above, name];
      if (isGroup(value, key)) return [[name, onlyKeys(value, isWanted, key)]];
      return isWanted(key) ? [[name, value]] : [];
    }),
  );
}
