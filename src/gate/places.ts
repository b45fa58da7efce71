import type { Location } from "../model/location.js";
import { followLine } from "../tree/line-map.js";
import type { LineMaps } from "./reviewer.js";

/** A review counts lines in the base and in the merged tree. GitHub knows the base and the head commit. */
export interface Places {
  readonly link: (location: Location) => string | undefined;
  /** The line in the head commit. For a line that the pull request removes, where it was. */
  readonly headLine: (location: Location) => number | undefined;
}

export function placesIn(
  repositoryUrl: string,
  { base, head }: { readonly base: string; readonly head: string },
  { mergedToHead, mergedToBase, baseToHead }: LineMaps,
): Places {
  const url = (commit: string, path: string, line: number): string =>
    `${repositoryUrl}/blob/${commit}/${path.split("/").map(encodeURIComponent).join("/")}#L${line}`;
  return {
    link({ path, line, side }) {
      if (side === "base") return url(base, path, line);
      const inHead = followLine(mergedToHead, path, line);
      if (inHead?.exact) return url(head, path, inHead.line);
      const inBase = followLine(mergedToBase, path, line);
      return inBase?.exact ? url(base, path, inBase.line) : undefined;
    },
    headLine({ path, line, side }) {
      return followLine(side === "base" ? baseToHead : mergedToHead, path, line)?.line;
    },
  };
}
