import { pitfallCatalogue, type Behaviour, type Span } from "../../catalogue/pitfalls.js";
import { memoize } from "../../model/collections.js";
import { isAtLeast } from "./version.js";

export function isWithin(version: string, { from, before }: Span): boolean {
  return (!from || isAtLeast(version, from)) && !(before && isAtLeast(version, before));
}

// Every agent asks, and comparing versions is slow.
const spansAt = memoize(
  (version: string) =>
    new Map(
      Object.entries(pitfallCatalogue().releases).map(([behaviour, spans]) => [
        behaviour,
        spans.find((span) => isWithin(version, span)),
      ]),
    ),
);

/** The run of releases with that behaviour to which this one belongs, if it has it. */
export function spanOf({ version }: { readonly version: string }, behaviour: Behaviour): Span | undefined {
  return spansAt(version).get(behaviour);
}

/** What rests on the release is an error only where the repository names exactly one. */
export function unlessPinned({ isPinned }: { readonly isPinned: boolean }): "warning" | undefined {
  return isPinned ? undefined : "warning";
}

/** `path` is spelt as in the catalogue. */
export function ignoresValue({ version }: { readonly version: string }, path: string): boolean {
  return pitfallCatalogue().ignoredValues.some((row) => row.path === path && isWithin(version, row));
}
