import * as z from "zod";
import { lazy, memoize } from "../model/collections.js";
import { wordsOf } from "../model/secrets.js";
import { readCatalogue } from "./read.js";

const Patterns = z.array(z.string());

const SettingData = z.strictObject({
  harmless: z.record(z.string(), Patterns),
  harmlessIn: z.record(z.string(), Patterns),
  harmlessAnnotations: Patterns,
  modelCaches: Patterns,
  guards: z.strictObject({ logins: Patterns, open: Patterns }),
  names: z.strictObject({
    tuning: z.string(),
    restrictions: z.string(),
    permissions: z.string(),
    extents: z.string(),
    listening: z.string(),
    traffic: z.string(),
  }),
});

type NameList = keyof z.infer<typeof SettingData>["names"];
type GuardList = keyof z.infer<typeof SettingData>["guards"];

const data = lazy(() => readCatalogue("settings", SettingData));
const anyOf = (patterns: readonly string[]): string => `(?:${patterns.join("|")})`;

const harmlessPath = memoize((kind: string) => {
  const { harmless, harmlessIn } = data();
  const own = Object.entries(harmlessIn).flatMap(([key, patterns]) =>
    key === "*" || key === kind ? patterns : [],
  );
  return new RegExp(`(?:(?:^|\\.)${anyOf(Object.values(harmless).flat())}|^${anyOf(own)})(?:$|[.[])`, "i");
});
const harmlessAnnotation = lazy(() => new RegExp(anyOf(data().harmlessAnnotations), "i"));
const modelCache = lazy(() => new RegExp(`${anyOf(data().modelCaches)}/?$`, "i"));
const guardPattern = memoize(
  (list: GuardList) => new RegExp(`^\\w+ spec\\.(traffic\\.)?${anyOf(data().guards[list])}(?:$|[.[])`),
);
const namePattern = memoize((list: NameList) => new RegExp(data().names[list]));

/** `path` is a leaf's keys, joined by dots, with `[]` for each list item. */
export function isHarmlessPath(kind: string, path: string): boolean {
  return harmlessPath(kind).test(path);
}

export function isHarmlessAnnotation(name: string): boolean {
  return harmlessAnnotation().test(name);
}

export function isModelCache(mountPath: string): boolean {
  return modelCache().test(mountPath);
}

/** `item` is a policy's kind, a space and a key path. */
export function isGuardOf(list: GuardList, item: string): boolean {
  return guardPattern(list).test(item);
}

function isIn(list: NameList, name: string): boolean {
  return namePattern(list).test(wordsOf(name));
}

export function namesTuning(name: string): boolean {
  return isIn("tuning", name);
}

export function namesPermission(name: string): boolean {
  return isIn("permissions", name) && !namesTuning(name);
}

/** Whether the name of a variable or annotation speaks of access or traffic. */
export function namesAccess(name: string): boolean {
  return (
    (isIn("permissions", name) || isIn("traffic", name) || isIn("restrictions", name)) && !namesTuning(name)
  );
}

/** Whether it tells a server to listen on all interfaces, as one behind a Service has to. */
export function isListenAddress(name: string, value: string | undefined): boolean {
  return (
    /^((0\.0\.0\.0|\[::\])(:\d+)?|::|:\d+)$/.test(value ?? "") &&
    isIn("listening", name) &&
    !isIn("permissions", name)
  );
}

/** Whether a value is an address, or a word such as `admin` or `*`, whatever its name is. */
export function valueSpeaksOfAccess(value: string): boolean {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(value)) return true;
  return /^(\*|[a-z][\w-]{1,30})$/i.test(value) && (isIn("extents", value) || namesPermission(value));
}

/** Whether it is a restriction that is switched on, such as `READ_ONLY=true`. */
export function isRestriction(name: string, value: string | undefined): boolean {
  return (
    /^(true|1|yes|on)$/i.test(value ?? "") &&
    isIn("restrictions", name) &&
    !/(^|_)(no|not|skip|disable_read)_?/.test(wordsOf(name).replace("non_", ""))
  );
}
