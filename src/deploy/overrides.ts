import { manifestsOf } from "../manifests/manifest.js";
import { parseYaml, type ParsedFile } from "../manifests/parse.js";
import { memoize, unique } from "../model/collections.js";
import { LIMITS } from "../model/limits.js";
import type { Origin } from "../model/location.js";
import type { Manifest } from "../model/manifest.js";
import { asText, isRecord, recordAt, textAt, textsAt, valueAt } from "../model/values.js";
import { rootOf } from "../tree/mounts.js";
import { readText, type Tree } from "../tree/tree.js";
import { KUSTOMIZATION_NAMES } from "./layout.js";
import { childPath, folderOf, resolvePath } from "./paths.js";

// Where patches and Helm values are written. This only ever picks a line to show: kustomize and helm apply them.

/** A node of a file. Its keys may lead on into a string that holds YAML. */
interface Node {
  readonly value: unknown;
  readonly at: Origin;
}

/** One value that a patch sets or removes. */
export interface PatchedField extends Node {
  /** Empty where the patch takes any, or has a pattern. */
  readonly kind: string;
  readonly name: string;
  /** In the patched object. `-` is the end of a list. */
  readonly keys: readonly string[];
}

export interface Overrides {
  /** Those of a kustomization, or of Flux and Argo CD objects, with their patch files and components, in order. */
  readonly patches: (path: string) => PatchedField[];
  /** Every scalar of a file, as Helm values may be anywhere in one. */
  readonly scalars: (path: string) => Node[];
  readonly objects: (path: string) => Manifest[];
}

const IDENTITY = ["apiVersion", "kind", "metadata/name", "metadata/namespace"];
const PATCH_LISTS = ["patchesStrategicMerge", "patches", "patchesJson6902"];

function child({ value, at }: Node, key: string | number): Node {
  return { value: valueAt(value, key), at: { ...at, keys: [...at.keys, key] } };
}

function children(node: Node): Node[] {
  const keys = Array.isArray(node.value) ? [...node.value.keys()] : Object.keys(recordAt(node.value));
  return keys.map((key) => child(node, key));
}

function embedded({ value, at }: Node): Node[] {
  return parseYaml(asText(value)).documents.map((document) => ({ value: document.value, at }));
}

export function scalarsOf(node: Node): Node[] {
  const isYaml = typeof node.value === "string" && /^values|\.ya?ml$/.test(String(node.at.keys.at(-1)));
  const inner = (isYaml ? embedded(node) : [node]).flatMap(children);
  return inner.length > 0 ? inner.flatMap(scalarsOf) : [node];
}

/** Maps merge, and anything else is set as a whole. */
function mergedFields(node: Node, keys: readonly string[]): (Node & { keys: readonly string[] })[] {
  if (IDENTITY.includes(keys.join("/"))) return [];
  if (!isRecord(node.value) || node.value.$patch) return [{ ...node, keys }];
  return Object.keys(node.value).flatMap((key) => mergedFields(child(node, key), [...keys, key]));
}

function patchedFields(patch: Node, target: unknown): PatchedField[] {
  const literal = (text: string): string => (/^[\w.-]+$/.test(text) ? text : "");
  const kind = literal(textAt(target ?? patch.value, "kind"));
  const name = literal(target ? textAt(target, "name") : textAt(patch.value, "metadata", "name"));
  if (!Array.isArray(patch.value)) return mergedFields(patch, []).map((field) => ({ ...field, kind, name }));
  return children(patch)
    .filter(({ value }) => textAt(value, "op") !== "test")
    .flatMap((operation) =>
      (textAt(operation.value, "op") === "move" ? ["from", "path"] : ["path"]).map((pointer) => ({
        ...child(operation, "value"),
        kind,
        name,
        keys: textAt(operation.value, pointer)
          .split("/")
          .slice(1)
          .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~")),
      })),
    );
}

export function overridesOf(tree: Tree): Overrides {
  const parsed = memoize((path: string): ParsedFile => {
    const isSmall = (tree.entries.get(path)?.size ?? Infinity) <= LIMITS["file size"].most;
    return parseYaml((isSmall && readText(tree, path)) || "");
  });
  const documents = (path: string): Node[] =>
    parsed(path).documents.map(({ value, index }) => ({ value, at: { path, document: index, keys: [] } }));

  function listed(entry: Node, folder: string): PatchedField[] {
    const text = typeof entry.value === "string" ? entry : child(entry, "patch");
    const file = resolvePath(folder, textAt(entry.value, "path") || asText(text.value)) ?? "";
    const patches = tree.entries.has(file) ? documents(file) : embedded(text);
    return patches.flatMap((patch) => patchedFields(patch, valueAt(entry.value, "target")));
  }

  function patchesUnder(node: Node, above: string): PatchedField[] {
    // Flux and Argo CD name components from the folder that they deploy.
    const folder =
      (textAt(node.value, "path") && resolvePath(rootOf(above), textAt(node.value, "path"))) || above;
    const components = textsAt(node.value, "components").flatMap((path) =>
      KUSTOMIZATION_NAMES.flatMap((name) => patches(childPath(resolvePath(folder, path) ?? "", name))),
    );
    const own = children(node).flatMap((each) =>
      PATCH_LISTS.includes(String(each.at.keys.at(-1)))
        ? children(each).flatMap((entry) => listed(entry, folder))
        : patchesUnder(each, folder),
    );
    return unique([...components, ...own]);
  }

  const started = new Set<string>();
  const read = memoize((path: string) =>
    documents(path).flatMap((node) => patchesUnder(node, folderOf(path))),
  );
  function patches(path: string): PatchedField[] {
    // A component may include itself.
    if (started.has(path) || started.size > LIMITS.nesting.most) return [];
    started.add(path);
    const found = read(path);
    started.delete(path);
    return found;
  }

  return {
    patches,
    scalars: memoize((path: string) => documents(path).flatMap(scalarsOf)),
    objects: memoize((path: string) => manifestsOf(parsed(path), path)),
  };
}
