import { fieldCatalogue } from "../../../catalogue/fields.js";
import { memoize } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import { listAt, valueAt } from "../../../model/values.js";
import { isAtLeast } from "../chart/version.js";
import { ITEM } from "./field-map.js";

interface Addition {
  readonly path: string;
  readonly value: string | undefined;
  readonly since: string;
}

const additionsAfter = memoize((version: string) =>
  memoize((kind: string): Addition[] => {
    const { fields, values } = fieldCatalogue();
    const later = Object.entries({ ...fields[kind], ...values[kind] })
      .filter(([, since]) => !isAtLeast(version, since))
      .map(([entry, since]) => {
        const [path = "", value] = entry.split("=");
        return { path, value, since };
      });
    return later.filter(({ path }) => !later.some((outer) => path.startsWith(`${outer.path}.`)));
  }),
);

/** The fields and enum values of an object that kagent gained after `version`. */
export function tooNew(kind: string, body: unknown, version: string): (Addition & { keys: KeyPath })[] {
  return additionsAfter(version)(kind === "SandboxAgent" ? "Agent" : kind).flatMap((addition) =>
    occurrences(addition.path, body)
      .filter((keys) => addition.value === undefined || valueAt(body, ...keys) === addition.value)
      .map((keys) => ({ ...addition, keys })),
  );
}

function occurrences(path: string, body: unknown): KeyPath[] {
  const follow = (keys: KeyPath, step: string): KeyPath[] => {
    if (step === ITEM) return listAt(body, ...keys).map((_item, index) => [...keys, index]);
    return valueAt(body, ...keys, step) === undefined ? [] : [[...keys, step]];
  };
  return path
    .replaceAll(ITEM, `.${ITEM}`)
    .split(".")
    .reduce<KeyPath[]>((found, step) => found.flatMap((keys) => follow(keys, step)), [[]]);
}
