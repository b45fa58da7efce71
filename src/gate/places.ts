import type { Location } from "../model/location.js";
import { isSameRepository } from "../settings/organisation.js";
import { followLine } from "../tree/line-map.js";
import type { Neighbour } from "./organisation/surroundings.js";
import type { LineMaps } from "./reviewer.js";

/** A review counts lines in the base and in the merged tree. GitHub knows the base and the head commit. */
export interface Places {
  readonly link: (location: Location) => string | undefined;
  /** The line in the head commit. For a line that the pull request removes, where it was. None in another repository. */
  readonly headLine: (location: Location) => number | undefined;
}

export function placesIn(
  repositoryUrl: string,
  { base, head }: { readonly base: string; readonly head: string },
  { mergedToHead, mergedToBase, baseToHead }: LineMaps,
  others: readonly Neighbour[] = [],
): Places {
  const url = (commit: string, path: string, line: number, root = repositoryUrl): string =>
    `${root}/blob/${commit}/${path.split("/").map(encodeURIComponent).join("/")}#L${line}`;
  return {
    link({ path, line, side, repository }) {
      if (repository !== undefined) {
        const tip = others.find((other) => !other.private && isSameRepository(other.name, repository))?.tip;
        return tip && url(tip.commit, path, line, tip.url);
      }
      if (side === "base") return url(base, path, line);
      const inHead = followLine(mergedToHead, path, line);
      if (inHead?.exact) return url(head, path, inHead.line);
      const inBase = followLine(mergedToBase, path, line);
      return inBase?.exact ? url(base, path, inBase.line) : undefined;
    },
    headLine({ path, line, side, repository }) {
      if (repository !== undefined) return undefined;
      return followLine(side === "base" ? baseToHead : mergedToHead, path, line)?.line;
    },
  };
}
