import picomatch from "picomatch";
import { groupBy, lazy, uniqueBy } from "../model/collections.js";

type Index<Item> = (name: string) => Item[];

const LITERAL = /^\w[\w./:@-]*/;

/** What every match starts and ends with. The character next to a wildcard may belong to it, as in `a/**` or `@(a)`. */
function literalEnds(pattern: string): { prefix: string; suffix: string } {
  const start = pattern.includes("|") ? "" : (LITERAL.exec(pattern)?.[0] ?? "");
  const onlyStars = /^[\w./:@*-]*$/.test(pattern) && pattern.includes("*");
  return {
    prefix: start.slice(0, -1),
    suffix: onlyStars ? pattern.slice(pattern.lastIndexOf("*") + 2) : "",
  };
}

function globIndex<Item>(
  items: readonly Item[],
  patternOf: (item: Item) => string,
  options: picomatch.PicomatchOptions,
): Index<Item> {
  const entries = items.map((item, order) => ({ item, order, pattern: patternOf(item) }));
  const isExact = (pattern: string): boolean => LITERAL.exec(pattern)?.[0] === pattern;
  const exact = groupBy(
    entries.filter(({ pattern }) => isExact(pattern)),
    ({ pattern }) => pattern,
  );
  const globs = entries
    .filter(({ pattern }) => pattern !== "" && !isExact(pattern))
    .map((entry) => ({
      ...entry,
      ...literalEnds(entry.pattern),
      matcher: lazy(() => picomatch(entry.pattern, options)),
    }));
  const byEnds = groupBy(globs, ({ prefix, suffix }) => `${prefix} ${suffix}`);
  const shapes = uniqueBy(globs, ({ prefix, suffix }) => `${prefix.length} ${suffix.length}`);
  return (name) => {
    const found = new Set(exact.get(name));
    for (const { prefix, suffix } of shapes) {
      const ends = `${name.slice(0, prefix.length)} ${name.slice(name.length - suffix.length)}`;
      for (const glob of byEnds.get(ends) ?? []) if (glob.matcher()(name)) found.add(glob);
    }
    return [...found].sort((a, b) => a.order - b.order).map(({ item }) => item);
  };
}

/** The items whose pattern matches a name, in their order, without trying each. `*` crosses slashes and dots. */
export function patternIndex<Item>(items: readonly Item[], patternOf: (item: Item) => string): Index<Item> {
  return globIndex(items, patternOf, { dot: true, bash: true, nonegate: true });
}

/** The same for paths. A pattern that names a folder covers all that is in it. */
export function pathIndex<Item>(
  items: readonly Item[],
  patternsOf: (item: Item) => readonly string[],
): Index<Item> {
  const globs = items.flatMap((item) =>
    patternsOf(item)
      .map((pattern) => pattern.replace(/^\.?\/|\/$/g, "") || ".")
      .flatMap((glob) => (glob === "." ? "**" : [glob, `${glob}/**`]))
      .map((glob) => ({ item, glob })),
  );
  const matching = globIndex(globs, ({ glob }) => glob, { dot: true, nonegate: true });
  return (path) => [...new Set(matching(path).map(({ item }) => item))];
}

function matchesAny(patterns: readonly string[], index: Index<string>): (name: string) => boolean {
  return patterns.length === 0 ? () => false : (name) => index(name).length > 0;
}

export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  return matchesAny(
    patterns,
    pathIndex(patterns, (pattern) => [pattern]),
  );
}

/** Patterns for subjects, hosts, images and tools. */
export function nameMatcher(patterns: readonly string[]): (name: string) => boolean {
  return matchesAny(patterns, patternIndex(patterns, String));
}
