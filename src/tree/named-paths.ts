import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { unique } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { folderTree, reading } from "./folder-tree.js";
import { runGit } from "./git.js";
import { gitReason } from "./local-repository.js";
import type { Tree } from "./tree.js";

export interface Selection {
  /** The named paths and their surroundings, which references may point into. */
  readonly tree: Tree;
  /** The named paths that are files. */
  readonly files: readonly string[];
  /** Whether a path of the tree is named, or lies in a named folder. */
  readonly isNamed: (path: string) => boolean;
}

/** The tree round some files and folders: their git repository, else the current folder, else they alone. */
export function selectPaths(paths: readonly string[], currentFolder: string): Selection {
  const targets = paths.map((path) => reading(path, () => realpathSync(path)));
  const homes = unique(targets.map((target) => homeOf(target, currentFolder)));
  if (homes.length > 1)
    throw new InputError("These paths are not all in one repository. Lint each on its own.");
  const [home] = homes;
  const root = home ?? commonFolder(targets);
  const pathOf = (target: string): string => relative(root, target).replaceAll(sep, "/");
  const named = new Set(targets.map(pathOf));
  const onTheWay = new Set([...named].flatMap(selfAndParents));
  const isNamed = (path: string): boolean => selfAndParents(path).some((parent) => named.has(parent));
  const isForeign = home === undefined ? (path: string) => !isNamed(path) : foreignTo(home);
  return {
    tree: folderTree(root, (path) => !onTheWay.has(path) && isForeign(path)),
    files: targets.filter(isFile).map(pathOf),
    isNamed,
  };
}

export function workTreeAround(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : workTreeAround(dirname(path));
}

function homeOf(target: string, currentFolder: string): string | undefined {
  return workTreeAround(target) ?? (contains(currentFolder, target) ? currentFolder : undefined);
}

/** What a commit would not hold: ignored files, and other repositories inside this one. */
function foreignTo(directory: string): (path: string) => boolean {
  if (workTreeAround(directory) !== directory) return () => false;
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

function contains(folder: string, path: string): boolean {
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

/** A folder as the root of a tree. With none named, the repository round the current folder. */
export function localTree(folder: string | undefined): Tree {
  const root = folder ?? workTreeAround(process.cwd()) ?? process.cwd();
  const isTop = reading(root, () => workTreeAround(root) === realpathSync(root));
  return isTop ? selectPaths([root], root).tree : folderTree(root);
}
