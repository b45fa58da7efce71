import { placeOf } from "../manifests/manifest.js";
import { groupBy, unique } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { Problem } from "../model/problem.js";
import { code, type Prose } from "../model/prose.js";
import type { Environment } from "./deployment.js";
import { nearestTo, UNDEPLOYED_FOLDERS } from "./paths.js";
import type { Placed, Survey } from "./survey.js";

const NAME = "not deployed";

export function whyUnreached({ unit }: Placed): Prose {
  return unit.leftOutBy ? `${code(unit.leftOutBy)} does not list it` : "no Flux or Argo CD source reaches it";
}

/** It may be applied by hand, so it is rated in full, unless its place says that it is not meant to be. */
function isSetAside({ unit, object }: Placed): boolean {
  return unit.leftOutBy !== undefined || UNDEPLOYED_FOLDERS.test(object.origin.path);
}

function problemOf(placed: Placed): Problem {
  const message = `Nothing deploys ${code(placed.object.name)}: ${whyUnreached(placed)}. Its errors count as warnings.`;
  const fix = placed.unit.leftOutBy
    ? "Add it to `resources`, or delete it."
    : "Move it under a folder that is deployed, or add it to `ignore` in the settings.";
  // Fixtures and examples are meant to lie there.
  const atMost = !placed.unit.leftOutBy && isSetAside(placed) ? "note" : undefined;
  return {
    rule: "not-deployed",
    subject: placed.subject,
    key: "",
    message,
    fix,
    at: placeOf(placed.object),
    atMost,
  };
}

/** Each edited manifest with what it was: the same subject in the same file, or one that has moved from elsewhere. */
function edits(base: Survey | undefined, head: Survey): { before?: Placed; after: Placed }[] {
  if (head.unreached.length === 0) return [];
  const earlier = groupBy(
    [...(base?.unreached ?? []), ...(base?.reached ?? [])],
    ({ object }) => `${object.kind}/${object.name}`,
  );
  const wasUnreached = new Set(base?.unreached);
  return head.unreached
    .filter(({ object }) => head.site.interest.isOurs(object))
    .flatMap((after) => {
      const namesakes = earlier.get(`${after.object.kind}/${after.object.name}`) ?? [];
      const sameFile = namesakes.filter(({ object }) => object.origin.path === after.object.origin.path);
      const moved = namesakes.find(
        (each) =>
          wasUnreached.has(each) &&
          isSetAside(each) === isSetAside(after) &&
          !head.site.layout.isFile(each.object.origin.path),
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
  surveys: readonly Survey[],
  mains: readonly (readonly Environment[])[],
): Environment[][] {
  const head = surveys.at(-1);
  const edited = head ? edits(surveys.at(-2), head) : [];
  const landmarks =
    edited.length > 0
      ? (mains.at(-1) ?? []).flatMap(({ objects }, index) =>
          unique(objects.map(({ origin }) => origin.path.replace(/[^/]*$/, ""))).map((path) => ({
            path,
            index,
          })),
        )
      : [];
  const copies = new Map<string, number>();
  const layers = groupBy(edited, ({ after }) => {
    const key = [
      nearestTo(after.object.origin.path, landmarks, ({ path }) => path)?.index ?? 0,
      isSetAside(after),
    ].join(" ");
    const copy = copies.get(`${key} ${after.subject}`) ?? 0;
    copies.set(`${key} ${after.subject}`, copy + 1);
    return `${key} ${copy}`;
  });
  return surveys.map((survey, side) =>
    [...layers].map(([key, pairs]): Environment => {
      const near = mains[side]?.[Number.parseInt(key)];
      const own = pairs.flatMap(({ before, after }) => (survey === head ? after : (before ?? [])));
      return {
        id: `${NAME} ${key}`,
        name: NAME,
        objects: own.map(({ object }) => object),
        context: [
          ...survey.unreached.map(({ object }) => object),
          ...(near?.context ?? []),
          ...(near?.objects ?? []),
        ],
        release: near?.release,
        problems: survey === head ? own.map(problemOf) : [],
        isLayer: true,
        unreachedCeiling: isSetAside(pairs[0].after) ? "medium" : "critical",
      };
    }),
  );
}
