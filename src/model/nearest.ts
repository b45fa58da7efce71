import { distance } from "fastest-levenshtein";

/** The candidate within `edits` edits of `word`, letter case aside, for a "did you mean". */
export function nearest(word: string, candidates: Iterable<string>, edits = 2): string | undefined {
  let best: string | undefined;
  let fewest = edits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > edits) continue;
    const needed = distance(word.toLowerCase(), candidate.toLowerCase());
    if (needed < fewest) [best, fewest] = [candidate, needed];
  }
  return best;
}
