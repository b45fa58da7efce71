import { isKustomizationFile } from "../deploy/layout.js";
import { overridesOf, scalarsOf, type PatchedField } from "../deploy/overrides.js";
import { hasManifestExtension } from "../manifests/files.js";
import { lazy, memoize, unique } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { KeyPath, Origin, Side } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { asText, textAt, valueAt } from "../model/values.js";
import { readTexts, type Tree } from "../tree/tree.js";

export interface Wanted {
  readonly at: Place;
  readonly side: Side;
  /** Asks for what the pull request did, where that can be told. */
  readonly edit: boolean;
}

/** A key of a patch or of Helm values. */
export interface Override {
  readonly at: Origin;
  readonly side: Side;
}

type Sided<Item> = Item & { readonly side: Side };

/** What only the head has, and then what only the base has. */
function differences<Item>(
  on: (side: Side) => readonly Item[],
  keyOf: (item: Item) => string,
): Sided<Item>[] {
  const only = (side: Side, other: Side): Sided<Item>[] => {
    const known = new Set(on(other).map(keyOf));
    return on(side)
      .filter((item) => !known.has(keyOf(item)))
      .map((item) => ({ ...item, side }));
  };
  return [...only("head", "base"), ...only("base", "head")];
}

function overlaps({ keys: patched }: PatchedField, keys: KeyPath): boolean {
  return keys
    .slice(0, patched.length)
    .every(
      (key, index) =>
        patched[index] === (patched[index] === "-" && typeof key === "number" ? "-" : String(key)),
    );
}

/** Of the fields that overlap `keys`, the one that spells the value out, or else the last to be applied. */
function bestPatch(
  fields: readonly Sided<PatchedField>[],
  keys: KeyPath,
  built: string | undefined,
): Override | undefined {
  const found = fields
    .filter((field) => overlaps(field, keys))
    .map((field) => {
      const rest = keys.slice(field.keys.length);
      const isThere = built !== undefined && textAt(field.value, ...rest) === built;
      // Some lists merge by name, so an item's position in the patch may be another.
      const elsewhere =
        built && !isThere ? scalarsOf(field).find(({ value }) => asText(value) === built) : undefined;
      return {
        side: field.side,
        at: elsewhere?.at ?? { ...field.at, keys: [...field.at.keys, ...rest] },
        spells: isThere || elsewhere !== undefined,
      };
    });
  return (
    found.findLast(({ spells, side }) => spells && side === "head") ??
    found.findLast(({ side }) => side === "head") ??
    found.at(-1)
  );
}

/** Finds the patch or Helm value that set or removed what a place names. */
export function overrideFinder(
  trees: Readonly<Record<Side, Tree>>,
  changed: (path: string) => boolean,
): (wanted: Wanted) => Override | undefined {
  const on = memoize((side: Side) => overridesOf(trees[side]));
  const patchEdits = memoize((path: string) =>
    differences(
      (side) => on(side).patches(path),
      ({ kind, name, keys, value }) => canonical([kind, name, keys, value]),
    ),
  );
  const valueEdits = memoize((path: string) =>
    differences(
      (side) => on(side).scalars(path),
      ({ at, value }) => canonical([at.keys.filter((key) => typeof key === "string"), value]),
    ),
  );
  // What the head removes is placed on the base, which knows nothing of the head's patches.
  const allPatchEdits = lazy(() =>
    [
      ...readTexts(
        trees.head,
        [...trees.head.entries.keys()].filter(
          (path) => changed(path) && (hasManifestExtension(path) || isKustomizationFile(path)),
        ),
      ),
    ]
      .filter(([, text]) => /patches|components/.test(text))
      .flatMap(([path]) => patchEdits(path)),
  );

  function patchOf({ at, side, edit }: Wanted): Override | undefined {
    const inputs = unique(at.inputs ?? []);
    const own = edit ? inputs.flatMap(patchEdits) : [];
    const others = edit && side === "base" ? allPatchEdits() : [];
    const standing = at.untraced || at.built ? inputs.flatMap((path) => on(side).patches(path)) : [];
    if (own.length + others.length + standing.length === 0) return undefined;

    const objects = at.line === undefined ? on(side).objects(at.path) : [];
    const source = objects.find(
      ({ origin }) =>
        origin.document === at.document && origin.keys.every((key, index) => at.keys[index] === key),
    );
    const keys = at.keys.slice(source?.origin.keys.length);
    const targets = ({ kind, name }: PatchedField): boolean =>
      !source ||
      ([source.kind, ""].includes(kind) &&
        (name === "" ||
          name === source.name ||
          (!objects.some((each) => each.name === name) && isRenamed(name, source.name))));
    const best = (fields: readonly Sided<PatchedField>[]): Override | undefined =>
      bestPatch(fields.filter(targets), keys, at.built);
    const isEditedAtSource = (): boolean => {
      const twin = on(side === "base" ? "head" : "base")
        .objects(at.path)
        .find(({ kind, name }) => kind === source?.kind && name === source.name);
      return !twin || canonical(valueAt(twin.body, ...keys)) !== canonical(valueAt(source?.body, ...keys));
    };
    if (!at.untraced && !at.built && changed(at.path) && isEditedAtSource()) return undefined;
    return best(own) ?? best(others) ?? best(standing.map((field) => ({ ...field, side })));
  }

  function valueOf({ at: { built, inputs = [], keys, path }, side, edit }: Wanted): Override | undefined {
    const files = unique(inputs).filter(hasManifestExtension);
    const spells = ({ value }: { readonly value: unknown }): boolean =>
      Boolean(built) && asText(value) === built;
    const edits = files.filter(changed).flatMap(valueEdits);
    const field = keys.findLast((key) => typeof key === "string") ?? "";
    const named = edit && !changed(path) ? edits.filter(({ at }) => at.keys.includes(field)) : [];
    const found = named.find(spells) ?? edits.find(spells) ?? named[0];
    if (found || !built || (edit && (edits.length > 0 || changed(path)))) return found;
    const [only, second] = files.flatMap((file) => on(side).scalars(file)).filter(spells);
    return only && !second ? { at: only.at, side } : undefined;
  }

  return (wanted) =>
    patchOf(wanted) ?? (wanted.at.line !== undefined || wanted.at.untraced ? valueOf(wanted) : undefined);
}

/** A patch may name an object as a lower kustomization's prefix or suffix left it. */
function isRenamed(target: string, name: string): boolean {
  return `-${target}-`.includes(`-${name}-`);
}
