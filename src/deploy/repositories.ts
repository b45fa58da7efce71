import { pathMatcher } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import { rootOf } from "../tree/mounts.js";
import { sameRepository } from "./deployers.js";
import type { Layout } from "./layout.js";
import { childPath, pathInside } from "./paths.js";
import type { Workspace } from "./workspace.js";

/** `owner/name` in lower case, for any form of a git URL. */
export function repositoryAt(url: string): string | undefined {
  return url.startsWith("oci://") ? undefined : /^[^/]+\/([^/]+\/[^/]+)$/.exec(sameRepository(url))?.[1];
}

export function rootNamedBy({ repositories }: Workspace, url: string): string | undefined {
  return repositories?.roots.get(repositoryAt(url) ?? "");
}

/** Those of the repository that holds a path. */
export function settingsAt({ settings, repositories }: Workspace, path: string): Settings {
  return repositories?.settings.get(rootOf(path)) ?? settings;
}

/** No repository's `ignore` hides anything of a linked one. */
export function ignoredBy({ ignore }: Settings): (path: string) => boolean {
  const matches = pathMatcher(ignore);
  return (path) => matches(path) && rootOf(path) === "";
}

/** One repository's files, by their paths in it. */
export interface Listing {
  folders(): string[];
  files(): string[];
  manifestFiles(): string[];
  texts(paths: readonly string[]): string[];
}

/** Gives the repository that a URL means. */
export type ListingAt = (url: string) => Listing;

export function listingOf(layout: Layout, root: string): Listing {
  const inside = (paths: Iterable<string>): string[] =>
    [...paths].filter((path) => rootOf(path) === root).map(pathInside);
  return {
    folders: () => inside(layout.folders()),
    files: () => inside([...layout.tree.entries.keys()].filter((path) => layout.isFile(path))),
    manifestFiles: () => inside(layout.manifestFiles),
    texts: (paths) => layout.texts(paths.map((path) => childPath(root, path))),
  };
}
