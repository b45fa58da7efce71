import type { Cache } from "./cache.js";
import { hasManifestExtension, parseFiles } from "../manifests/files.js";
import { manifestsOf, type Manifest } from "../manifests/manifest.js";
import { enforceLimit } from "../model/limits.js";
import { isOwnFile } from "../settings/load.js";
import { pathMatcher } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import { readText, type Tree } from "../tree/tree.js";
import type { Deployment, Interest } from "./deployment.js";
import { duplicateProblem } from "./duplicates.js";
import { groupBy } from "../model/collections.js";
import { unreadableProblem } from "./unreadable.js";

export interface DeployOptions {
  readonly settings: Settings;
  readonly interest: Interest;
  readonly cache: Cache;
  /** Read as manifests whatever their names. */
  readonly files?: readonly string[];
}

const identity = ({ kind, namespace, name }: Manifest): string => `${kind}/${namespace}/${name}`;

function deployTree(
  tree: Tree,
  { settings, interest, cache, files = [] }: DeployOptions,
  earlier: readonly Manifest[],
): Deployment {
  enforceLimit("file count", tree.entries.size, "The repository");
  const ignored = pathMatcher(settings.ignore);
  const wanted = (path: string): boolean =>
    files.includes(path) || (hasManifestExtension(path) && !ignored(path) && !isOwnFile(path));
  const parsed = [
    ...parseFiles(
      tree,
      [...tree.entries.values()].filter(({ type, path }) => type === "file" && wanted(path)),
      cache.parsed,
    ),
  ];
  const all = parsed.flatMap(([path, file]) => manifestsOf(file, path));
  const objects = all
    .filter((each) => interest.matters(each))
    .map((each) => ({ ...each, namespace: each.namespace || settings.kagent.namespace }));
  const broken = parsed.filter(
    ([path, { faults }]) => faults.length > 0 && interest.mayHoldOurs(readText(tree, path) ?? ""),
  );
  // An unreadable manifest is not a deleted one.
  const present = new Set(objects.map(identity));
  const kept = earlier.filter(
    (each) => !present.has(identity(each)) && broken.some(([path]) => path === each.origin.path),
  );
  const problems = broken.flatMap(([path, { faults }]) =>
    faults.map((fault) => unreadableProblem(path, fault)),
  );
  for (const [first, ...others] of groupBy(
    objects.filter((each) => interest.isOurs(each)),
    identity,
  ).values()) {
    problems.push(...others.map((other) => duplicateProblem(first, other)));
  }
  const namespaces = new Set([
    settings.kagent.namespace,
    ...all.map(({ kind, name, namespace }) => (kind === "Namespace" ? name : namespace)),
  ]);
  return { environments: [{ name: "default", objects: [...objects, ...kept], problems }], namespaces };
}

/** `lint` has no base. */
export function deploy(
  base: Tree | undefined,
  head: Tree,
  options: DeployOptions,
): { base?: Deployment; head: Deployment } {
  const before = base && deployTree(base, options, []);
  return { base: before, head: deployTree(head, options, before?.environments[0]?.objects ?? []) };
}
