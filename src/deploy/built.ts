import { fingerprint } from "../model/hash.js";
import type { Manifest } from "../model/manifest.js";
import type { Cause, Place, Problem } from "../model/problem.js";
import type { ChartRelease } from "./deployment.js";
import type { Followed } from "./kustomize/follow.js";
import type { Workspace } from "./workspace.js";

/** What one folder, kustomization or chart yields. */
export interface Built {
  readonly objects: readonly Manifest[];
  /** Every file that went into it. */
  readonly files: readonly string[];
  readonly releases: readonly ChartRelease[];
  readonly problems: readonly Problem[];
  /** Templates that may hold objects of ours. */
  readonly templates: readonly string[];
  /** The files of a part that could not be built. What `objects` has of them is untransformed. */
  readonly failed: readonly string[];
  /** The kustomization that it is built from. */
  readonly followed?: Followed;
}

export const NOTHING_BUILT: Built = {
  objects: [],
  files: [],
  releases: [],
  problems: [],
  templates: [],
  failed: [],
};

export function joinBuilt(parts: readonly Partial<Built>[]): Built {
  const all = <Item>(pick: (part: Partial<Built>) => readonly Item[] | undefined): Item[] =>
    parts.flatMap((part) => pick(part) ?? []);
  return {
    objects: all(({ objects }) => objects),
    files: [...new Set(all(({ files }) => files))],
    releases: all(({ releases }) => releases),
    problems: all(({ problems }) => problems),
    templates: all(({ templates }) => templates),
    failed: all(({ failed }) => failed),
  };
}

export function builtFromFiles({ layout }: Workspace, files: readonly string[]): Built {
  return { ...NOTHING_BUILT, files, objects: files.flatMap((path) => layout.manifests(path)) };
}

export function withDefaultNamespace(built: Built, namespace: string): Built {
  if (!namespace) return built;
  return {
    ...built,
    objects: built.objects.map((object) => (object.namespace ? object : { ...object, namespace })),
  };
}

export function contentOf({ layout }: Workspace, files: readonly string[]): string {
  return fingerprint(files.map((path) => layout.tree.entries.get(path)?.id).sort());
}

/** Something that we cannot see into. It needs approval when it is new or `revision` changes, and is a note otherwise. */
export function notAnalysed(key: string, at: Place, cause: Cause, revision: unknown): Problem {
  return {
    rule: "source-not-analysed",
    subject: null,
    key,
    cause,
    at,
    hidesCapabilities: true,
    revision: fingerprint(revision),
  };
}
