import { isDeepStrictEqual } from "node:util";
import { placeOf } from "../manifests/manifest.js";
import { compareText, groupBy, repeats } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import type { Problem } from "../model/problem.js";
import type { Subject } from "../model/subject.js";
import { rootOf } from "../tree/mounts.js";
import type { ReviewedKinds } from "./deployment.js";
import { closeness, folderOf } from "./paths.js";
import type { ScannedObject } from "./scan.js";
import type { Unit } from "./unit.js";

/** One environment on one side. */
export interface Sorted {
  readonly main: readonly Manifest[];
  /** What the main environment sees and a layer reviews. */
  readonly context: readonly Manifest[];
  /** Layer N holds each subject's copy N + 1, and the objects that lie nearest to such a copy. */
  readonly layers: readonly (readonly Manifest[])[];
  readonly problems: readonly Problem[];
}

type Copies = ReadonlyMap<Subject, readonly [ScannedObject, ...ScannedObject[]]>;

const pathOf = ({ object }: ScannedObject): string => object.origin.path;

/** Beside a deployer that another applies, one that lies loose, or its namesake, may be a copy that nothing applies. */
function areBothLive(one: Unit, other: Unit): boolean {
  return (
    one.home === other.home ||
    (one.isApplied === other.isApplied && one.deployer?.name !== other.deployer?.name)
  );
}

function toldApart(one: Manifest, other: Manifest): [string, string] | undefined {
  if (one.name !== other.name) return [one.name, other.name];
  return one.origin.path === other.origin.path ? undefined : [one.origin.path, other.origin.path];
}

function duplicateProblem(kept: ScannedObject, copy: ScannedObject): Problem {
  const isAcross = rootOf(pathOf(kept)) !== rootOf(pathOf(copy));
  const [first, second] = isAcross && !rootOf(pathOf(kept)) ? [copy, kept] : [kept, copy];
  const [one, other] = [first.unit, second.unit];
  const clash =
    one.deployer && other.deployer
      ? areBothLive(one, other)
      : one === other || folderOf(pathOf(first)) === folderOf(pathOf(second));
  return {
    rule: clash ? "defined-twice" : "defined-elsewhere-too",
    subject: second.subject,
    key: "",
    cause: {
      type: "duplicate-object",
      otherPath: pathOf(first),
      certain: clash,
      deployers: one.deployer && other.deployer && toldApart(one.deployer, other.deployer),
    },
    at: placeOf(second.object),
    // Whichever repository syncs last decides what the other's agents get.
    ...(isAcross && { key: "linked", hidesCapabilities: true }),
  };
}

/**
 * Of ours, the copy that both sides have comes first, so a new one is rated as an edit of it. Of the others, only the
 * edited copies count, or one if there is none.
 */
function ordered(
  own: readonly ScannedObject[],
  other: readonly ScannedObject[] | undefined,
  kinds: ReviewedKinds,
  isBase: boolean,
): Copies {
  const copies = groupBy(own, ({ subject }) => subject);
  const repeated = [...copies.values()].filter((group) => group.length > 1);
  const others = repeated.length > 0 ? groupBy(other ?? [], ({ subject }) => subject) : undefined;
  for (const group of repeated) {
    const isOurs = kinds.isOurs(group[0].object);
    const twins = (copy: ScannedObject): ScannedObject[] =>
      others?.get(copy.subject)?.filter((each) => pathOf(each) === pathOf(copy)) ?? [];
    const isEdited = (copy: ScannedObject): boolean =>
      other !== undefined &&
      !twins(copy).some(
        ({ unit, object }) => unit.id === copy.unit.id && isDeepStrictEqual(object.body, copy.object.body),
      );
    const edited = new Set(isOurs ? [] : group.filter(isEdited));
    const left = others?.get(group[0].subject) ?? [];
    // Where one copy stands for several, it is compared with the one that it equals.
    const isKept = ({ object }: ScannedObject): boolean =>
      isBase && left.length === 1 && isDeepStrictEqual(left.at(0)?.object.body.spec, object.body.spec);
    const rank = (copy: ScannedObject): number =>
      isOurs
        ? Number(twins(copy).length === 0) - 2 * Number(isKept(copy))
        : Number(!edited.has(copy)) * 2 + Number(!copy.unit.deployer);
    group.sort(
      (a, b) =>
        rank(a) - rank(b) ||
        compareText(rootOf(pathOf(a)), rootOf(pathOf(b))) ||
        compareText(pathOf(a), pathOf(b)),
    );
    if (!isOurs) group.splice(Math.max(edited.size, 1));
  }
  return copies;
}

/** Which layer reviews each subject that is not, or not only, in the main environment. References take the nearest copy. */
function layerMembers(
  sides: readonly Copies[],
  kinds: ReviewedKinds,
): { repeated: Set<Subject>; moved: Set<Subject> }[] {
  const all = sides.flatMap((copies) => [...copies.values()]);
  const groups = all.filter(([{ object }]) => kinds.isOurs(object));
  const twins = all.filter((group) => group.length > 1);
  const repeatedAnywhere = new Set(twins.map(([{ subject }]) => subject));
  const singles =
    twins.length > 0
      ? groups.map(([first]) => first).filter(({ subject }) => !repeatedAnywhere.has(subject))
      : [];
  return Array.from(
    { length: twins.reduce((most, { length }) => Math.max(most, length - 1), 0) },
    (_layer, index) => {
      const here = twins.filter((group) => group.length > index + 1);
      const rivals = [
        ...new Map(
          here
            .filter(([{ object }]) => kinds.isOurs(object))
            .map((group) => [folderOf(pathOf(group[0])), folderOf(pathOf(group[index + 1] ?? group[0]))]),
        ),
        // Linked repositories share a cluster, so lying near a copy in one of them says nothing.
      ].filter(([first, copy]) => rootOf(first) === rootOf(copy));
      const isNearer = (path: string): boolean =>
        rivals.some(([first, copy]) => closeness(path, copy) > closeness(path, first));
      return {
        repeated: new Set(here.map(([{ subject }]) => subject)),
        moved: new Set(singles.filter((each) => isNearer(pathOf(each))).map(({ subject }) => subject)),
      };
    },
  );
}

export function withoutCopies(scanned: readonly ScannedObject[]): Sorted {
  return { main: scanned.map(({ object }) => object), context: [], layers: [], problems: [] };
}

/** Sorts both sides of one environment alike, so that every copy of a subject is reviewed. */
export function sortCopies(sides: readonly (readonly ScannedObject[])[], kinds: ReviewedKinds): Sorted[] {
  if (sides.every((scanned) => repeats(scanned, ({ subject }) => subject).length === 0))
    return sides.map(withoutCopies);
  const all = sides.map((own, index) => ordered(own, sides[1 - index], kinds, index === 0));
  const layers = layerMembers(all, kinds);
  const isMoved = (subject: Subject): boolean => layers.some(({ moved }) => moved.has(subject));
  // A copy that goes is not compared with the one that stays, which would seem to gain all that it always had.
  const copyOf = (copies: Copies, subject: Subject, index: number): ScannedObject | undefined =>
    copies.get(subject)?.[(all.at(-1)?.get(subject)?.length ?? Infinity) > index ? index : 0] ??
    copies.get(subject)?.[0];
  return all.map((copies) => {
    const firsts = [...copies.values()].map(([first]) => first);
    return {
      main: firsts.filter(({ subject }) => !isMoved(subject)).map(({ object }) => object),
      context: firsts.filter(({ subject }) => isMoved(subject)).map(({ object }) => object),
      layers: layers.map(({ repeated, moved }, index) =>
        [...repeated, ...moved].flatMap((subject) => copyOf(copies, subject, index + 1)?.object ?? []),
      ),
      problems: [...copies.values()].flatMap(([first, ...rest]) =>
        rest.length > 0 && kinds.isOurs(first.object)
          ? rest.map((copy) => duplicateProblem(first, copy))
          : [],
      ),
    };
  });
}
