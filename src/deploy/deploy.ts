import { isDeepStrictEqual } from "node:util";
import { lazy } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import { textAt } from "../model/values.js";
import type { Settings } from "../settings/settings.js";
import type { Tree } from "../tree/tree.js";
import type { BaseScan, BuildCache } from "./cache.js";
import type { Deployment, ReviewedKinds } from "./deployment.js";
import type { DryRun } from "./dry-run.js";
import { withEmbedded } from "./embedded/units.js";
import { environmentsOf } from "./environments.js";
import { explainFiles } from "./explain.js";
import { layoutOf } from "./layout.js";
import { emptyTemplateProblems, keepInView, notPrunedProblems } from "./out-of-view.js";
import type { Partition } from "./partition.js";
import { withRefusals } from "./refusals.js";
import { withStaleReleases } from "./releases.js";
import { ignoredBy } from "./repositories.js";
import { managedRoots, scanOf, type Scan } from "./scan.js";
import { settledUnits, type Settled } from "./settle.js";
import { unconsumedProblems } from "./unconsumed/problems.js";
import type { Unit } from "./unit.js";
import { externalContentProblems, unreadableProblems } from "./unreadable.js";
import type { Repositories, Workspace } from "./workspace.js";

export interface DeployOptions {
  readonly kinds: ReviewedKinds;
  readonly settings: Settings;
  readonly cache: BuildCache;
  /** With one, no program runs. */
  readonly dryRun?: DryRun;
  /** Read as manifests whatever their names. */
  readonly files?: readonly string[];
  readonly repositories?: Repositories;
  /** Also builds what no object of ours in this tree needs. */
  readonly buildsAll?: boolean;
}

/** With what it was worked out from. */
export interface Deployed extends Deployment, Pick<Settled, "hasUnbuilt"> {
  readonly scan: Scan;
  readonly partition: Partition;
}

function unitsOf(
  tree: Tree,
  options: DeployOptions,
  others?: readonly Unit[],
): Settled & { workspace: Workspace } {
  const { kinds, dryRun, settings, cache, repositories, buildsAll, files = [] } = options;
  const layout = layoutOf(tree, cache.parsed, files, ignoredBy(settings));
  const workspace = { layout, kinds, settings, cache, dryRun, repositories };
  const { units, ...rest } = settledUnits(workspace, others, buildsAll);
  return { ...rest, workspace, units: [...withStaleReleases(kinds, withEmbedded(workspace, units))] };
}

function namespacesOf({ workspace: { layout, settings }, units }: Scan): Set<string> {
  const names = new Set([settings.kagent.namespace]);
  const add = ({ kind, name, namespace, body: { spec } }: Manifest): void => {
    names.add(kind === "Namespace" ? name : namespace);
    names.add(textAt(spec, "destination", "namespace")).add(textAt(spec, "targetNamespace"));
  };
  for (const { objects } of units) objects.forEach(add);
  for (const path of layout.parsed.keys()) layout.manifests(path).forEach(add);
  return names;
}

/** What only the head's agents need is built on the base too, so that it does not look new or edited. */
function builtFor(head: readonly Unit[], tree: Tree, scanned: BaseScan, options: DeployOptions): BaseScan {
  if (options.dryRun || !scanned.lacks(head)) return scanned;
  const { workspace, units } = unitsOf(tree, options, head);
  return { ...scanned, scan: scanOf(workspace, units, scanned.managed) };
}

/** All of the settings that a scan rests on. */
function layoutIn({ kagent, ignore, charts }: Settings): unknown {
  return [kagent, ignore, charts];
}

/** The base, which is the same for every push to a pull request. */
function scanBase(tree: Tree, options: DeployOptions): BaseScan {
  const { bases } = options.cache;
  const known = options.dryRun ? undefined : bases.get(tree);
  if (known && isDeepStrictEqual(layoutIn(known.scan.workspace.settings), layoutIn(options.settings)))
    return known;
  const { workspace, units, lacks, hasUnbuilt } = unitsOf(tree, options);
  const managed = managedRoots(workspace, units);
  const scan = scanOf(workspace, units, managed);
  const result = { managed, scan, lacks, hasUnbuilt, namespaces: lazy(() => namespacesOf(scan)) };
  // A build may have failed for a reason that passes.
  if (!options.dryRun && units.every(({ failed, problems }) => failed.length + problems.length === 0)) {
    const size = [...workspace.layout.parsed.keys()].reduce(
      (sum, path) => sum + (tree.entries.get(path)?.size ?? 0),
      0,
    );
    bases.set(tree, result, { size: size + 100 * (tree.entries.size + 1) });
  }
  return result;
}

/** From trees to environments of plain objects. The result has the base, if one is given, and then the head. */
export function deploy(base: Tree | undefined, head: Tree, options: DeployOptions): Deployed[] {
  const alone = base && scanBase(base, options);
  const now = unitsOf(head, options);
  const old = base && alone && builtFor(now.units, base, alone, options);
  // The base decides, so that adopting Argo CD for one folder does not read as deleting the others.
  // A linked repository that only the head deploys was not deployed before.
  const adopted = [...managedRoots(now.workspace, now.units)].filter(
    (root) => !old || (root && !old.managed.has(root)),
  );
  const managed = new Set([...(old?.managed ?? []), ...adopted]);
  const before = old && adopted.length > 0 ? scanOf(old.scan.workspace, old.scan.units, managed) : old?.scan;
  const inView = before ? keepInView(before.units, now.workspace, now.units) : now.units;
  const units = withRefusals(before, { workspace: now.workspace, units: inView }, managed);
  const after = scanOf(now.workspace, units, managed);
  const scans = before ? [before, after] : [after];
  options.dryRun?.note(scans);
  const { bySide, partition } = environmentsOf(scans, now.workspace);
  return scans.map((scan, side) => ({
    scan,
    partition,
    hasUnbuilt: scan === after ? now.hasUnbuilt : old?.hasUnbuilt === true,
    environments: bySide[side] ?? [],
    problems: [
      ...unreadableProblems(scan, scans, managed),
      ...externalContentProblems(scan, scans),
      ...(before && scan === after
        ? [
            ...emptyTemplateProblems(before.workspace, after),
            ...notPrunedProblems(before, after),
            ...unconsumedProblems(before, after),
          ]
        : []),
    ],
    namespaces: old?.scan === scan ? old.namespaces : () => namespacesOf(scan),
    explain: () => explainFiles(scan, partition),
  }));
}
