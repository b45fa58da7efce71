import { placeOf } from "../manifests/manifest.js";
import { lazy, uniqueBy } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import { fileLine, type Problem } from "../model/problem.js";
import { code } from "../model/prose.js";
import { textAt } from "../model/values.js";
import { gap, type Site } from "./built.js";
import type { Survey } from "./survey.js";
import type { Unit } from "./unit.js";

// Leaving our view is never a narrowing. These compare the two sides to tell that from a deletion.

function concernsUs({ interest }: Site, { objects, releases }: Unit): boolean {
  return releases.length > 0 || objects.some(interest.isOurs);
}

function repinned(site: Site, before: Unit, after: Unit): Problem[] {
  const { deployer, pinAt } = after;
  if (!deployer || !pinAt) return [];
  const leftForGood = before.path !== undefined && after.path === undefined;
  // A folder that is deleted under an unchanged source is a deletion.
  const moved = leftForGood
    ? fingerprint(before.deployer?.body.spec) !== fingerprint(deployer.body.spec)
    : fingerprint(before.pin) !== fingerprint(after.pin);
  if (!moved || !(concernsUs(site, before) || concernsUs(site, after))) return [];
  const message = `${deployer.kind} ${code(deployer.name)} deploys agents, and its source, or a value that we cannot read, changes. What it then deploys is unknown.`;
  return [gap(`${deployer.name} source`, pinAt, message, "Check what the new source holds.", after.pin)];
}

function unreadablePaths({ layout: { parsed, tree } }: Site): Set<string> {
  const paths = new Set<string>();
  parsed.forEach(({ problems }, path) => problems.length > 0 && paths.add(path));
  tree.entries.forEach(({ type }, path) => type !== "file" && paths.add(path));
  return paths;
}

/** The head's units, with the base's objects kept wherever the head cannot be read or built. */
export function keepInView(before: readonly Unit[], site: Site, after: readonly Unit[]): Unit[] {
  const { interest, layout } = site;
  const earlier = lazy(() => new Map(before.map((unit) => [unit.id, unit])));
  const kept = after.map((unit): Unit => {
    const old = unit.deployer || unit.failed.length > 0 ? earlier().get(unit.id) : undefined;
    if (!old) return unit;
    const problems = [...unit.problems, ...repinned(site, old, unit)];
    if (problems.length > unit.problems.length && unit.path === undefined && unit.releases.length === 0)
      return { ...old, problems };
    const failed = new Set(old.failed.length > 0 ? [] : unit.failed);
    if (failed.size === 0) return problems.length > unit.problems.length ? { ...unit, problems } : unit;
    const objects = [
      ...unit.objects.filter(({ origin }) => !failed.has(origin.path)),
      ...old.objects.filter(({ origin }) => failed.has(origin.path) || !layout.isFile(origin.path)),
    ];
    return { ...unit, problems, objects };
  });
  const unreadable = unreadablePaths(site);
  const isUnreadable = (path: string): boolean => unreadable.has(path);
  const unbuilt = new Set(kept.flatMap(({ failed }) => failed));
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
  const restored = harmed.map((unit): Unit => {
    const objects = unit.objects.filter(
      (object) =>
        interest.matters(object) &&
        layout.tree.entries.has(object.origin.path) &&
        !present.has(identity(object, unit)),
    );
    return {
      ...unit,
      objects,
      problems: [],
      templates: [],
      releases: kept.some(({ id }) => id === unit.id) ? [] : unit.releases,
    };
  });
  return [...kept, ...restored];
}

/** With these values it renders nothing, which is not the same as no change. */
export function silentTemplates(base: Site, { site, units }: Survey): Problem[] {
  const templates = new Set(units.flatMap((unit) => unit.templates));
  if (templates.size === 0) return [];
  const rendered = new Set(
    units.flatMap(({ objects }) => objects.filter(site.interest.isOurs).map(({ origin }) => origin.path)),
  );
  const idIn = ({ layout }: Site, path: string): string | undefined => layout.tree.entries.get(path)?.id;
  return [...templates]
    .filter((path) => !rendered.has(path) && idIn(base, path) !== idIn(site, path))
    .map((path) =>
      gap(
        path,
        fileLine(path),
        `${code(path)} changes, and renders no kagent object with the values that we know.`,
        "Name the values that turn it on under `charts` in the settings.",
        idIn(site, path),
      ),
    );
}

/** Deleting from git does not always delete from the cluster. */
export function stayingLive(base: Survey, head: Survey): Problem[] {
  const present = lazy(
    () => new Set(head.reached.map(({ subject, unit }) => `${unit.cluster ?? ""} ${subject}`)),
  );
  const gone = base.reached.filter(
    ({ object, subject, unit }) =>
      unit.deployer &&
      base.site.interest.isOurs(object) &&
      !present().has(`${unit.cluster ?? ""} ${subject}`),
  );
  return uniqueBy(gone, ({ subject }) => subject).flatMap(({ object, subject, unit }): Problem[] => {
    const now = head.units.find(({ id }) => id === unit.id);
    const marks = (key: string): string =>
      textAt(object.body, "metadata", "annotations", key) + textAt(object.body, "metadata", "labels", key);
    const exempt =
      marks("kustomize.toolkit.fluxcd.io/prune").includes("disabled") ||
      marks("argocd.argoproj.io/sync-options").includes("Prune=false");
    if (!exempt && (now ? now.prunes : unit.cascades)) return [];
    const message = `${code(object.name)} leaves git, but ${unit.deployer?.kind ?? ""} ${code(unit.deployer?.name ?? "")} will not prune it, so it stays live with all that it can do.`;
    return [
      {
        rule: "stays-live",
        subject,
        key: "",
        message,
        fix: "Delete it from the cluster by hand, or turn pruning on.",
        at: { ...placeOf(object), side: "base" },
      },
    ];
  });
}
