import { fieldCatalogue } from "../../../catalogue/fields.js";
import { memoize } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import type { Manifest } from "../../../model/manifest.js";
import type { Problem } from "../../../model/problem.js";
import { ITEM } from "../../../model/schema-path.js";
import { listAt, valueAt } from "../../../model/values.js";
import { namedPath } from "../../admission/problem-key.js";
import { aboutField } from "../../admission/refusals.js";
import { isAtLeast } from "../../chart/version.js";

interface Addition {
  readonly steps: readonly string[];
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
        return { path, steps: path.replaceAll(ITEM, `.${ITEM}`).split("."), value, since };
      });
    return later.filter(({ path }) => !later.some((outer) => path.startsWith(`${outer.path}.`)));
  }),
);

/** The fields and enum values of an object that kagent gained after `version`. */
export function tooNew(manifest: Manifest, version: string): Problem[] {
  const { kind, name, body } = manifest;
  return additionsAfter(version)(kind === "SandboxAgent" ? "Agent" : kind).flatMap(
    ({ steps, value, since }) =>
      occurrences(steps, body)
        .filter((keys) => value === undefined || valueAt(body, ...keys) === value)
        .map((keys) => ({
          ...aboutField(manifest, keys),
          rule: "field-too-new",
          key: namedPath(keys, body),
          cause: { type: "field-needs-newer-kagent", kind, name, keys, value, since, version },
        })),
  );
}

function occurrences(steps: readonly string[], body: unknown): KeyPath[] {
  const follow = (keys: KeyPath, step: string): KeyPath[] => {
    if (step === ITEM) return listAt(body, ...keys).map((_item, index) => [...keys, index]);
    return valueAt(body, ...keys, step) === undefined ? [] : [[...keys, step]];
  };
  return steps.reduce<KeyPath[]>((found, step) => found.flatMap((keys) => follow(keys, step)), [[]]);
}
