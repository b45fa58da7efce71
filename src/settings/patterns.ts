import picomatch from "picomatch";

/** Path patterns. A pattern that names a folder covers all that is in it. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const globs = patterns.map((pattern) => pattern.replace(/^\.?\/|\/$/g, "") || ".");
  return picomatch(
    globs.flatMap((glob) => (glob === "." ? "**" : [glob, `${glob}/**`])),
    { dot: true, nonegate: true },
  );
}

/** Patterns for subjects, hosts, images and tools, in which `*` crosses slashes and dots. */
export function nameMatcher(patterns: readonly string[]): (name: string) => boolean {
  const matches = picomatch([...patterns], { dot: true, bash: true, nonegate: true });
  return (name) => matches(name);
}
