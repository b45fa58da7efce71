import { placeOf } from "../manifests/manifest.js";
import { groupBy, lazy, uniqueBy } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import { fileLine, type Problem } from "../model/problem.js";
import { textAt } from "../model/values.js";
import { notAnalysed } from "./built.js";
import { deployerName } from "./deployers.js";
import { isSample } from "./samples.js";
import type { Scan } from "./scan.js";
import type { Unit } from "./unit.js";
import type { Workspace } from "./workspace.js";

// Leaving our view is never a narrowing. These compare the two sides to tell that from a deletion.

function concernsUs({ kinds }: Workspace, { objects, releases }: Unit): boolean {
  return releases.length > 0 || objects.some(kinds.isOurs);
}

function repinned(workspace: Workspace, before: Unit, after: Unit): Problem[] {
  const { deployer, pinAt } = after;
  if (!deployer || !pinAt) return [];
  const leftForGood = before.path !== undefined && after.path === undefined;
  // A folder that is deleted under an unchanged source is a deletion.
  const moved = leftForGood
    ? fingerprint(before.deployer?.body.spec) !== fingerprint(deployer.body.spec)
    : ![after.pin, after.pinWithoutSource ?? after.pin]
        .map((pin) => fingerprint(pin))
        .includes(fingerprint(before.pin));
  if (!moved || !(concernsUs(workspace, before) || concernsUs(workspace, after))) return [];
  const isOfValues = fingerprint(before.unreadValues ?? []) !== fingerprint(after.unreadValues ?? []);
  return [
    notAnalysed(
      `${deployer.name} source`,
      pinAt,
      { type: "source-changed", deployer: deployerName(deployer), isOfValues: isOfValues && !leftForGood },
      after.pin,
    ),
  ];
}

function unreadablePaths({ layout: { parsed, tree } }: Workspace): Set<string> {
  const paths = new Set<string>();
  parsed.forEach(({ problems }, path) => problems.length > 0 && paths.add(path));
  tree.entries.forEach(({ type }, path) => type !== "file" && paths.add(path));
  return paths;
}

/** The head's units, with the base's objects kept wherever the head cannot be read or built. */
export function keepInView(before: readonly Unit[], workspace: Workspace, after: readonly Unit[]): Unit[] {
  const { kinds, layout } = workspace;
  const earlier = lazy(() => new Map(before.map((unit) => [unit.id, unit])));
  const kept = after.map((unit): Unit => {
    const old = unit.deployer || unit.failed.length > 0 ? earlier().get(unit.id) : undefined;
    if (!old) return unit;
    const problems = [...unit.problems, ...repinned(workspace, old, unit)];
    if (problems.length > unit.problems.length && unit.path === undefined && unit.releases.length === 0)
      return { ...old, problems };
    const built = new Set(old.files);
    for (const path of old.failed) built.delete(path);
    const failed = new Set(unit.failed.filter((path) => old.failed.length === 0 || built.has(path)));
    if (failed.size === 0) return problems.length > unit.problems.length ? { ...unit, problems } : unit;
    const objects = [
      ...unit.objects.filter(({ origin }) => !failed.has(origin.path)),
      ...old.objects.filter(({ origin }) => failed.has(origin.path) || !layout.isFile(origin.path)),
    ];
    return { ...unit, problems, objects };
  });
  const unreadable = unreadablePaths(workspace);
  const isUnreadable = (path: string): boolean => unreadable.has(path);
  const unbuilt = new Set(kept.filter(({ failed }) => failed.length > 0).flatMap(({ failed }) => failed));
  if (unreadable.size + unbuilt.size === 0) return kept;
  const harmed = before.filter(
    ({ files, deployer }) =>
      files.some(isUnreadable) ||
      (deployer && (isUnreadable(deployer.origin.path) || unbuilt.has(deployer.origin.path))),
  );
  if (harmed.length === 0) return kept;
  const identity = ({ kind, name, origin }: Unit["objects"][number], { cluster, home }: Unit): string =>
    [kind, name, origin.path, cluster, home].join("\0");
  const present = new Set(
    kept
      .filter(({ leftOutBy }) => !leftOutBy)
      .flatMap((unit) => unit.objects.map((object) => identity(object, unit))),
  );
  const keptIds = new Set(kept.map(({ id }) => id));
  const restored = harmed.map((unit): Unit => {
    const objects = unit.objects.filter(
      (object) =>
        kinds.matters(object) &&
        layout.tree.entries.has(object.origin.path) &&
        !present.has(identity(object, unit)),
    );
    return {
      ...unit,
      objects,
      problems: [],
      templates: [],
      releases: keptIds.has(unit.id) ? [] : unit.releases,
    };
  });
  return [...kept, ...restored];
}

/** With these values it renders nothing, which is not the same as no change. */
export function emptyTemplateProblems(base: Workspace, { workspace, units }: Scan): Problem[] {
  const templates = new Set(
    units.filter((unit) => unit.templates.length > 0 && !isSample(unit)).flatMap((unit) => unit.templates),
  );
  if (templates.size === 0) return [];
  const rendered = new Set(
    units.flatMap(({ objects }) => objects.filter(workspace.kinds.isOurs).map(({ origin }) => origin.path)),
  );
  const idIn = ({ layout }: Workspace, path: string): string | undefined => layout.tree.entries.get(path)?.id;
  return [...templates]
    .filter((path) => !rendered.has(path) && idIn(base, path) !== idIn(workspace, path))
    .map((path) =>
      notAnalysed(path, fileLine(path), { type: "template-renders-nothing" }, idIn(workspace, path)),
    );
}

/** Deleting from git does not always delete from the cluster. */
export function notPrunedProblems(base: Scan, head: Scan): Problem[] {
  const present = lazy(
    () => new Set(head.reached.map(({ subject, unit }) => `${unit.cluster ?? ""} ${subject}`)),
  );
  const units = lazy(() => groupBy(head.units, ({ id }) => id));
  const gone = base.reached.filter(
    ({ object, subject, unit }) =>
      unit.deployer &&
      base.workspace.kinds.isOurs(object) &&
      !present().has(`${unit.cluster ?? ""} ${subject}`),
  );
  return uniqueBy(gone, ({ subject }) => subject).flatMap(({ object, subject, unit }): Problem[] => {
    const now = units().get(unit.id)?.[0];
    const marks = (key: string): string =>
      textAt(object.body, "metadata", "annotations", key) + textAt(object.body, "metadata", "labels", key);
    const exempt =
      marks("kustomize.toolkit.fluxcd.io/prune").includes("disabled") ||
      marks("argocd.argoproj.io/sync-options").includes("Prune=false");
    if (!unit.deployer || (!exempt && (now ? now.prunes : unit.cascades))) return [];
    return [
      {
        rule: "stays-live",
        subject,
        key: "",
        cause: { type: "not-pruned", name: object.name, deployer: deployerName(unit.deployer) },
        at: { ...placeOf(object), side: "base" },
      },
    ];
  });
}
