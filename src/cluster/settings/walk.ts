import {
  isHarmlessAnnotation,
  isHarmlessPath,
  namesAccess,
  namesPermission,
} from "../../catalogue/settings.js";
import type { KeyPath } from "../../model/location.js";
import type { Place } from "../../model/problem.js";
import { namesCredential, redact } from "../../model/secrets.js";
import type { DependencySetting } from "../../model/setting.js";
import { asText, isRecord, listAt, recordAt, textAt, textsAt, type Fields } from "../../model/values.js";
import {
  argumentsSetting,
  fieldSetting,
  imageSettings,
  ratingByName,
  setting,
  shortVersion,
  showable,
} from "./values.js";

/** A place in a manifest, or in a file that it holds. */
export interface Position {
  /** The keys so far, with `[]` for each list item. */
  readonly path: string;
  /** The same for people, with a name for each list item. */
  readonly item: string;
  readonly key: string;
  readonly keys: KeyPath;
}

export interface Walk {
  readonly kind: string;
  readonly place: (keys: KeyPath) => Place;
  /** Reads a part that means more than its leaves, or gives undefined. */
  readonly special?: (value: unknown, position: Position) => DependencySetting[] | undefined;
}

export const TOP: Position = { path: "", item: "", key: "", keys: [] };

const VARIABLES = /^(env|envs|extraEnvs?|(extra)?EnvVars|environment)$/i;
const ARGUMENTS = /^(args|command|extraArgs|additionalArgs|cmd)$/;
/** Controllers take annotations on these as configuration, so one can switch a guard off under any name. */
const CONFIGURED_BY_ANNOTATION = /(Policy|Authentication|Route|Ingress|Gateway)$/;
const VERSION = /(^|\.)(\w*image\.(tag|digest|sha|version)|imageTag)$|^spec\.version$/i;

export function below({ path, item, keys }: Position, key: string): Position {
  const dot = path ? "." : "";
  return { path: path + dot + key, item: (item ? `${item}.` : "") + key, key, keys: [...keys, key] };
}

export function itemAt(position: Position, index: number, name: string): Position {
  return {
    ...position,
    path: `${position.path}[]`,
    item: `${position.item}[${name}]`,
    keys: [...position.keys, index],
  };
}

/** `value` is the text, or what else says where the text comes from. */
export function variableSetting(name: string, value: unknown, at: Place): DependencySetting {
  const text = typeof value === "object" ? undefined : asText(value);
  const shown = text === undefined ? null : showable(name, text);
  const rating = ratingByName(name, text);
  const grants = namesCredential(name) && !/auth|require/i.test(name);
  return {
    ...setting("variable", name, text ?? value, shown, at),
    ...rating,
    effect: grants ? "grants" : rating.effect,
  };
}

function namedSettings(walk: Walk, value: Fields, position: Position): DependencySetting[] | undefined {
  const isLabels = /labels$/i.test(position.key) && position.key !== "matchLabels";
  if (!isLabels && !/annotations$/i.test(position.key)) return undefined;
  // A label that a selector cares about shows in what is selected. One with a domain may speak to a webhook.
  const isHarmless = (name: string): boolean =>
    isHarmlessAnnotation(name) ||
    (isLabels && (!name.includes("/") || name.startsWith("app.kubernetes.io/") || !namesAccess(name)));
  return Object.entries(value)
    .filter(([name]) => !isHarmless(name))
    .map(([name, written]) => {
      const [{ item, keys }, text] = [below(position, name), asText(written)];
      return {
        ...setting("field", item, written, showable(name, text), walk.place(keys)),
        ...(!isLabels && name.includes("/") && CONFIGURED_BY_ANNOTATION.test(walk.kind)
          ? {}
          : ratingByName(name, text)),
      };
    });
}

export function holdsVariables(key: string, value: unknown): boolean {
  return typeof value === "object" && VARIABLES.test(key);
}

function variablesIn(walk: Walk, value: unknown, { keys }: Position): DependencySetting[] {
  if (isRecord(value))
    return Object.entries(value).map(([name, text]) =>
      variableSetting(name, text, walk.place([...keys, name])),
    );
  return listAt(value).map((each, index) => {
    const { name = isRecord(each) ? index : each, value: text, ...source } = recordAt(each);
    return variableSetting(
      asText(name).split("=")[0] ?? "",
      text ?? (isRecord(each) ? source : each),
      walk.place([...keys, index]),
    );
  });
}

function leafSettings(walk: Walk, value: unknown, { path, item, key, keys }: Position): DependencySetting[] {
  if (isHarmlessPath(walk.kind, path)) return [];
  const at = walk.place(keys);
  if (typeof value === "string" && /image$/i.test(key)) return imageSettings(item, value, at);
  if (VERSION.test(path))
    return [{ ...setting("version", item, asText(value), shortVersion(asText(value)), at), routine: true }];
  if (
    typeof value === "string" &&
    /(^|\.)\w*image\.(repository|registry)$|^spec\.(chart|repository)$/i.test(path)
  )
    return [setting("image", item, value, redact(value), at)];
  if (Array.isArray(value) && ARGUMENTS.test(key)) return [argumentsSetting(item, textsAt(value), at)];
  const made = fieldSetting(item, key, value, at);
  return made ? [made] : [];
}

/** Every leaf that is not known to be harmless. */
export function settingsIn(walk: Walk, value: unknown, position: Position): DependencySetting[] {
  if (value === null || value === undefined) return [];
  const special = walk.special?.(value, position);
  if (special) return special;
  if (holdsVariables(position.key, value)) return variablesIn(walk, value, position);
  if (Array.isArray(value) && value.some((item) => typeof item === "object"))
    return value.flatMap((item, index) =>
      settingsIn(walk, item, itemAt(position, index, textAt(item, "name") || String(index))),
    );
  // An empty list of what is allowed may allow nothing, where no list allows all.
  const listsAllowed = (): boolean => position.key !== "filters" && namesPermission(position.key);
  if (Array.isArray(value) && value.length === 0 && !listsAllowed()) return [];
  if (!isRecord(value)) return leafSettings(walk, value, position);
  // `- {}` in a policy's rules matches everything.
  if (Object.keys(value).length === 0 && position.path.endsWith("[]"))
    return leafSettings(walk, "{}", position);
  return (
    namedSettings(walk, value, position) ??
    Object.entries(value).flatMap(([key, item]) => settingsIn(walk, item, below(position, key)))
  );
}
