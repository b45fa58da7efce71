import { placeOf } from "../manifests/manifest.js";
import { groupBy, lazy } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { Problem } from "../model/problem.js";
import { rootOf } from "../tree/mounts.js";
import type { Environment } from "./deployment.js";
import { nearestFinder } from "./paths.js";
import { isSample } from "./samples.js";
import type { Scan, ScannedObject } from "./scan.js";

export const NOT_DEPLOYED = "not deployed";

/** It may be applied by hand, so it is rated in full, unless its place says that it is not meant to be. */
function isSetAside({ unit }: ScannedObject): boolean {
  return unit.leftOutBy !== undefined || isSample(unit);
}

function problemOf(scanned: ScannedObject): Problem {
  // Fixtures and examples are meant to lie there.
  const atMost = !scanned.unit.leftOutBy && isSetAside(scanned) ? "note" : undefined;
  return {
    rule: "not-deployed",
    subject: scanned.subject,
    key: "",
    cause: { type: "not-deployed", name: scanned.object.name, leftOutBy: scanned.unit.leftOutBy },
    at: placeOf(scanned.object),
    atMost,
  };
}

/** Each edited manifest with what it was: the same subject in the same file, or one that has moved from elsewhere. */
function edits(base: Scan | undefined, head: Scan): { before?: ScannedObject; after: ScannedObject }[] {
  if (head.unreached.length === 0) return [];
  const earlier = groupBy(
    [...(base?.unreached ?? []), ...(base?.reached ?? [])],
    ({ object }) => `${object.kind}/${object.name}`,
  );
  const wasUnreached = new Set(base?.unreached);
  return head.unreached
    .filter(({ object }) => head.workspace.kinds.isOurs(object) && !rootOf(object.origin.path))
    .flatMap((after) => {
      const namesakes = earlier.get(`${after.object.kind}/${after.object.name}`) ?? [];
      const sameFile = namesakes.filter(({ object }) => object.origin.path === after.object.origin.path);
      const moved = namesakes.find(
        (each) =>
          wasUnreached.has(each) &&
          isSetAside(each) === isSetAside(after) &&
          !head.workspace.layout.isFile(each.object.origin.path),
      );
      const before = sameFile.find(({ unit }) => unit.id === after.unit.id) ?? sameFile[0] ?? moved;
      if (before && canonical(before.object.body) === canonical(after.object.body)) return [];
      return [
        {
          before: before && { ...before, object: { ...before.object, namespace: after.object.namespace } },
          after,
        },
      ];
    });
}

/** Layers for the manifests that nothing deploys, over the nearest environment. `mains` and the result are by side. */
export function unreachedLayers(
  scans: readonly Scan[],
  mains: readonly (readonly Environment[])[],
): Environment[][] {
  const head = scans.at(-1);
  const edited = head ? edits(scans.at(-2), head) : [];
  const nearest = lazy(() =>
    nearestFinder(
      (mains.at(-1) ?? []).flatMap(({ objects }, index) =>
        objects.map(({ origin: { path } }) => ({ path, index })),
      ),
      ({ path }) => path,
    ),
  );
  const copies = new Map<string, number>();
  const layers = groupBy(edited, ({ after }) => {
    const key = [nearest()(after.object.origin.path)?.index ?? 0, isSetAside(after)].join(" ");
    const copy = copies.get(`${key} ${after.subject}`) ?? 0;
    copies.set(`${key} ${after.subject}`, copy + 1);
    return `${key} ${copy}`;
  });
  return scans.map((scan, side) =>
    [...layers].map(([key, pairs]): Environment => {
      const near = mains[side]?.[Number.parseInt(key)];
      const own = pairs.flatMap(({ before, after }) => (scan === head ? after : (before ?? [])));
      return {
        id: `${NOT_DEPLOYED} ${key}`,
        name: NOT_DEPLOYED,
        objects: own.map(({ object }) => object),
        context: [
          ...scan.unreached.map(({ object }) => object).filter(({ origin }) => !rootOf(origin.path)),
          ...(near?.context ?? []),
          ...(near?.objects ?? []),
        ],
        release: near?.release,
        otherRelease: near?.otherRelease,
        problems: scan === head ? own.map(problemOf) : [],
        isLayer: true,
        unreachedCeiling: isSetAside(pairs[0].after) ? "medium" : "critical",
      };
    }),
  );
}
