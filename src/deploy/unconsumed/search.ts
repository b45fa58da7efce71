import { memoize } from "../../model/collections.js";
import { LIMITS } from "../../model/limits.js";
import { nameMatcher } from "../../settings/patterns.js";
import type { ReviewedKinds } from "../deployment.js";
import { resolvePath } from "../paths.js";
import type { Workspace } from "../workspace.js";

/** A file, or the part of one, from which a program that we do not run makes objects of ours. */
export interface Input {
  readonly path: string;
  readonly content: string;
  /** The file that holds the objects. */
  readonly holder: string;
}

/** What finding a program's inputs can ask of a tree. */
export interface Search {
  /** The files that may be deployed. */
  readonly paths: readonly string[];
  /** The texts of those that match, read at once. */
  read(pattern: Pick<RegExp, "test">): Map<string, string>;
  text(path: string): string;
  /** Whether source text declares objects of ours, or installs our chart. */
  holds(text: string): boolean;
  /** The files that a text names, from each of these folders. What is computed in a path matches anything. */
  named(text: string, folders: readonly string[]): string[];
  whole(path: string, holder: string): Input;
}

const COMPUTED = /\$\{[^{}]{0,200}\}|\{\{[^{}]{0,200}\}\}|%s/g;
const OWN_FOLDER = /\$\{(path\.(module|root|cwd)|get_terragrunt_dir\(\))\}/g;

export function holdsOurs({ chartName, mayHoldOurs }: ReviewedKinds, text: string): boolean {
  if (!text.includes(chartName)) return false;
  const chart = `${chartName}(-enterprise)?`;
  const installs = new RegExp(
    `\\b(chart(_?(ref|name))?)["']?\\s*[:=]\\s*(\\w+\\.String\\()?["']?([^\\s"']{0,200}/)?${chart}(-[\\d.]+\\.tgz)?(?![\\w./-])` +
      `|\\bsource = "(?!\\.)[^"]{0,200}[/-]${chartName}["/?]` +
      `|/helm/${chart}(?![\\w./-])|/${chartName}/helm/?["']|(helm\\.template|Chart)\\([^)]{0,200}[/"']${chart}["']`,
    "i",
  );
  const group = new RegExp(`["'](api\\.)?${chartName}\\.dev(/(["']|\\$\\{|%s)|["'])`);
  return mayHoldOurs(text) || installs.test(text) || (group.test(text) && /api_?version/i.test(text));
}

export function searchOf({ layout, kinds }: Workspace, isWanted: (path: string) => boolean): Search {
  const paths = [...layout.tree.entries.keys()].filter((path) => layout.isFile(path) && isWanted(path));
  const text = (path: string): string => layout.texts([path])[0] ?? "";
  const matching = memoize((pattern: string) => paths.filter(nameMatcher([pattern])));
  return {
    paths,
    text,
    read(pattern) {
      const found = paths.filter((path) => pattern.test(path));
      const texts = layout.texts(found);
      // A file too large to read may hold anything.
      const orUnknown = (path: string, read = ""): string => {
        const { size = 0, id = "" } = layout.tree.entries.get(path) ?? {};
        return size > LIMITS["file size"].most ? `chart = "${kinds.chartName}" ${id}` : read;
      };
      return new Map(found.map((path, index) => [path, orUnknown(path, texts[index])]));
    },
    holds: (source) => holdsOurs(kinds, source),
    named(source, folders) {
      const words = source
        .replace(OWN_FOLDER, ".")
        .replace(/\bfileset\(\s*(?:path\.\w+|"([^"]*)")\s*,\s*"/g, (_all, base = ".") => `"${String(base)}/`)
        .replace(/\$\{((?:templatefile|file|yaml)[^{}]{0,200})\}/g, " $1 ")
        .replace(COMPUTED, "*")
        .split(/[^\w./*@+-]+/)
        .filter((word) => word.length < 300 && /\.[a-z]\w*$/i.test(word));
      return [...new Set(words)].flatMap((word) =>
        folders.flatMap((folder) => {
          const path = resolvePath(folder, word.replace(/\*+\/\*+|\*+/g, "*"));
          if (path === undefined) return [];
          if (path.includes("*")) return matching(path);
          return layout.isFile(path) ? [path] : [];
        }),
      );
    },
    whole: (path, holder) => ({ path, holder, content: layout.tree.entries.get(path)?.id ?? "" }),
  };
}
