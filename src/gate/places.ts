import { lazy } from "../model/collections.js";
import type { Location } from "../model/location.js";
import { lineMap } from "../tree/line-map.js";
import type { Tree } from "../tree/tree.js";

/** A review counts lines in the base and in the merged tree. GitHub knows the base and the head commit. */
export interface Places {
  readonly link: (location: Location) => string | undefined;
  /** The line in the head commit. For a line that the pull request removes, where it was. */
  readonly headLine: (location: Location) => number | undefined;
}

export interface ReviewedTrees {
  readonly repositoryUrl: string;
  readonly base: string;
  readonly head: string;
  readonly mergedTreeId: string;
  readonly open: (id: string) => Tree;
}

export function placesIn({ repositoryUrl, base, head, mergedTreeId, open }: ReviewedTrees): Places {
  const mergedToHead = lazy(() => lineMap(open(mergedTreeId), open(head)));
  const mergedToBase = lazy(() => lineMap(open(mergedTreeId), open(base)));
  const baseToHead = lazy(() => lineMap(open(base), open(head)));
  const url = (commit: string, path: string, line: number): string =>
    `${repositoryUrl}/blob/${commit}/${path.split("/").map(encodeURIComponent).join("/")}#L${line}`;

  return {
    link({ path, line, side }) {
      if (side === "base") return url(base, path, line);
      const inHead = mergedToHead()(path, line);
      if (inHead?.exact) return url(head, path, inHead.line);
      const inBase = mergedToBase()(path, line);
      return inBase?.exact ? url(base, path, inBase.line) : undefined;
    },
    headLine({ path, line, side }) {
      return (side === "base" ? baseToHead : mergedToHead)()(path, line)?.line;
    },
  };
}
