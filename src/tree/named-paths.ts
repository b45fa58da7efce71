import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { unique } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { completed } from "./checkout.js";
import { folderTree, reading } from "./folder-tree.js";
import { gitTree } from "./git-tree.js";
import { gitReason, runGit } from "./git.js";
import { tipOf } from "./history.js";
import { ask, openRepository } from "./local-repository.js";
import { fetchBlobs } from "./partial-clone.js";
import type { Tree } from "./tree.js";

export interface Selection {
  /** The folder at the top of the tree. */
  readonly root: string;
  /** The named paths and their surroundings, which references may point into. */
  readonly tree: Tree;
  /** The named paths that are files. */
  readonly files: readonly string[];
  /** Whether a path of the tree is named, or lies in a named folder. */
  readonly isNamed: (path: string) => boolean;
}

/** The tree around some files and folders: their git repository, else the current folder, else they alone. Given `top`, that. */
export function selectPaths(paths: readonly string[], currentFolder: string, top?: string): Selection {
  const targets = paths.map((path) => reading(path, () => realpathSync(path)));
  const [first, ...others] = targets;
  const committed = first !== undefined && others.length === 0 ? bareTree(first) : undefined;
  if (first && committed) return { root: first, tree: committed, files: [], isNamed: () => true };
  const outside = targets.find((target) => top !== undefined && !contains(top, target));
  if (outside) throw new InputError(`${outside} is not in ${top ?? ""}.`);
  const homes = unique(targets.map((target) => top ?? homeOf(target, currentFolder)));
  if (homes.length > 1)
    throw new InputError("These paths are not all in one repository. Lint each on its own.");
  const [home] = homes;
  const root = home ?? commonFolder(targets);
  const pathOf = (target: string): string => relative(root, target).replaceAll(sep, "/");
  const named = new Set(targets.map(pathOf));
  const onTheWay = new Set([...named].flatMap(selfAndParents));
  const isNamed = (path: string): boolean => selfAndParents(path).some((parent) => named.has(parent));
  const isForeign = home === undefined ? (path: string) => !isNamed(path) : foreignTo(home);
  const disk = folderTree(root, (path) => !onTheWay.has(path) && isForeign(path));
  return {
    root,
    tree: isWorkTree(root) ? completed(disk, root) : disk,
    files: targets.filter(isFile).map(pathOf),
    isNamed,
  };
}

export function workTreeAround(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : workTreeAround(dirname(path));
}

function isWorkTree(path: string): boolean {
  return workTreeAround(path) === path;
}

export function isRepository(path: string): boolean {
  return isWorkTree(path) || ["HEAD", "objects", "refs"].every((name) => existsSync(join(path, name)));
}

/** The repository around the current folder, bare or not, or else that folder. */
export function currentRoot(): string {
  const around = (path: string): string | undefined =>
    isRepository(path) ? path : dirname(path) === path ? undefined : around(dirname(path));
  return workTreeAround(process.cwd()) ?? around(process.cwd()) ?? process.cwd();
}

export function isBare(path: string): boolean {
  if (!isRepository(path)) return false;
  // A folder with an index is checked out, which needs no git to tell.
  return !existsSync(join(path, ".git", "index")) && openRepository(path).bare;
}

/** A bare repository stands for the files at its HEAD. */
function bareTree(path: string): Tree | undefined {
  if (!isBare(path)) return undefined;
  const repository = { directory: path, bare: true };
  const tip = tipOf(repository);
  fetchBlobs(repository, tip);
  return gitTree(repository, tip);
}

function homeOf(target: string, currentFolder: string): string | undefined {
  return workTreeAround(target) ?? (contains(currentFolder, target) ? currentFolder : undefined);
}

/** What a commit would not hold: ignored files, and other repositories inside this one. */
function foreignTo(directory: string): (path: string) => boolean {
  if (!isWorkTree(directory)) return () => false;
  const listIgnored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const { status, stdout, stderr } = runGit({ directory }, listIgnored);
  if (status !== 0) throw new InputError(`Cannot list the files of ${directory}. ${gitReason(stderr)}`);
  const ignored = new Set(stdout.toString().split(/\/?\0/));
  return (path) => ignored.has(path) || existsSync(join(directory, path, ".git"));
}

function commonFolder(targets: readonly string[]): string {
  return targets
    .map((target) => (isFile(target) ? dirname(target) : target))
    .reduce(function widen(folder, other): string {
      return contains(folder, other) || dirname(folder) === folder ? folder : widen(dirname(folder), other);
    });
}

export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function isFile(path: string): boolean {
  return statSync(path).isFile();
}

/** For `a/b`: the root, `a` and `a/b`. */
function selfAndParents(path: string): string[] {
  return ["", ...path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"))];
}

/** A folder as the root of a tree. With none named, the repository around the current folder. */
export function localTree(folder: string | undefined): Tree {
  const named = folder ?? currentRoot();
  const root = reading(named, () => realpathSync(named));
  return isRepository(root) ? selectPaths([root], root).tree : partOfFolder(named, () => true);
}

/** The wanted files of a folder, with those that a repository has not checked out. A folder on the way must be wanted too. */
export function partOfFolder(folder: string, wanted: (path: string) => boolean): Tree {
  const committed = bareTree(folder);
  if (committed)
    return { ...committed, entries: new Map([...committed.entries].filter(([path]) => wanted(path))) };
  const disk = folderTree(folder, (path) => !wanted(path));
  return isTracked(folder) ? completed(disk, folder, wanted) : disk;
}

/** A folder of manifests needs no git, even where it lies in a repository. */
function isTracked(directory: string): boolean {
  if (workTreeAround(realpathSync(directory)) === undefined) return false;
  try {
    return ask({ directory }, ["rev-parse", "--is-inside-work-tree"]) === "true";
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
