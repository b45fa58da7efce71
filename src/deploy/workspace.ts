import type { LRUCache } from "lru-cache";
import type { ParseCache } from "../manifests/files.js";
import type { ParsedFile } from "../manifests/parse.js";
import type { Settings } from "../settings/settings.js";
import type { Entry } from "../tree/tree.js";
import type { ReviewedKinds } from "./deployment.js";
import type { Layout } from "./layout.js";

/** The repositories that deploy together. Each is known by its root in the tree, which is "" for the reviewed one. */
export interface Repositories {
  /** By `owner/name` in lower case, also for those that are left out of the tree. */
  readonly roots: ReadonlyMap<string, string>;
  /** Of the others that are in the tree. Only the keys that describe a layout count. */
  readonly settings: ReadonlyMap<string, Settings>;
  /** The others' environments and unreadable files count too, as they do for a list of all agents. */
  readonly isWhole?: boolean;
}

/** One run of kustomize or helm. */
export interface Job {
  readonly program: "kustomize" | "helm";
  /** Paths are relative to the scratch folder. */
  readonly args: readonly string[];
  /** Files of the tree, by their path in the scratch folder. */
  readonly copied: ReadonlyMap<string, Entry>;
  /** Text of our own. It is written last, so no copied file can take its place. */
  readonly written: ReadonlyMap<string, string>;
  /** Tells apart runs of the same input. */
  readonly attempt?: number;
}

/** What a program printed, and the template that each document came from. */
export interface Rendered extends ParsedFile {
  readonly sources: readonly string[];
}

/** Parsed files and the output of programs, by the content of their input. */
export interface ContentCache {
  readonly parsed: ParseCache;
  readonly rendered: LRUCache<string, Rendered>;
}

/** What a dry run is told. */
export interface BuildLog {
  textsOf(layout: Layout): readonly string[];
  skip(layout: Layout, key: string, job: Job): void;
  noteIndirection(): void;
  /** Whether it is already plain that the programs have to run. */
  readonly isInconclusive: boolean;
}

/** What building any source needs. */
export interface Workspace {
  readonly layout: Layout;
  readonly kinds: ReviewedKinds;
  readonly settings: Settings;
  readonly cache: ContentCache;
  /** Only with linked repositories. */
  readonly repositories?: Repositories;
  /** With one, no program runs, and each build fails. */
  readonly dryRun?: BuildLog;
}
