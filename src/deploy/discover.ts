import { groupBy, memoize, memoizeWeakly } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import { textAt } from "../model/values.js";
import { rootOf } from "../tree/mounts.js";
import type { Builder } from "./builder.js";
import { NOTHING_BUILT, withDefaultNamespace, type Built } from "./built.js";
import { isDeployer, mentionsDeployers, pathsOf } from "./deployers.js";
import { expander } from "./expand.js";
import type { ObjectFinder } from "./flux/lookup.js";
import { buildChart } from "./helm/render.js";
import { isKustomizationFile } from "./layout.js";
import { childPath, folderOf, foldersAbove, isUnder, resolvePath } from "./paths.js";
import { ignoredBy, settingsAt } from "./repositories.js";
import { isSamplePath } from "./samples.js";
import type { Unit } from "./unit.js";
import { valuesFile } from "./values.js";

/** Something that may be deployed on its own, unless a Flux or Argo CD object turns out to deploy it. */
interface Candidate {
  /** The file whose being reached makes it part of something else. */
  readonly file: string;
  readonly mayHoldDeployers: boolean;
  /** For an unlisted Flux Kustomization, the kustomization beside it, if it deploys the folder that it lies in. */
  readonly bootstraps?: string;
  readonly units: () => Unit[];
}

function unit(id: string, home: string, built: Built, leftOutBy?: string): Unit {
  const { objects, files, releases, problems, templates, failed, followed } = built;
  return { id, home, leftOutBy, objects, files, releases, problems, templates, failed, followed };
}

function chartCandidate(builder: Builder, folder: string, named: readonly (readonly string[])[]): Candidate {
  const { layout } = builder;
  const settings = settingsAt(builder, folder);
  const file = childPath(folder, "Chart.yaml");
  const units = (): Unit[] =>
    (named.length > 0 ? named : [[]]).map((files) => {
      const values = files.flatMap((path) =>
        [
          ...valuesFile(layout, resolvePath(rootOf(folder), path)),
          ...valuesFile(layout, resolvePath(folder, path)),
        ].slice(0, 1),
      );
      const built = buildChart(builder, {
        folder,
        name: textAt(layout.fields(file), "name"),
        namespace: settings.kagent.namespace,
        isNamespaceAssumed: true,
        isInstallerUnseen: true,
        values,
        knownValues: values.length > 0 ? "all" : "defaults",
      });
      // Each set of values stands for a folder of its own, so that `dev.yaml` and `prod.yaml` are two environments.
      const home =
        named.length > 1 ? (values.at(-1)?.at.path.replace(/(\/values)?\.ya?ml$/, "") ?? folder) : folder;
      return { ...unit(`${file} ${files.join()}`, home, built), path: folder };
    });
  const templates = layout.under(childPath(folder, "templates")).map(({ path }) => path);
  return {
    file,
    units,
    mayHoldDeployers: layout.texts(templates).some(mentionsDeployers),
  };
}

/** What a file is by itself. It is kept with the file's objects, which the two sides and later pushes share. */
const standingAlone = memoizeWeakly((objects: readonly Manifest[]): Candidate & { readonly own: Unit } => {
  const file = objects[0]?.origin.path ?? "";
  const { releases, problems, templates, failed } = NOTHING_BUILT;
  const own = unit(file, folderOf(file), { objects, files: [file], releases, problems, templates, failed });
  return { file, mayHoldDeployers: objects.some(isDeployer), units: () => [own], own };
});

function fileCandidate(builder: Builder, file: string): Candidate | undefined {
  const objects = builder.layout.manifests(file);
  if (objects.length === 0) return undefined;
  const alone = standingAlone(objects);
  const { home } = alone.own;
  const owner = builder.read(home);
  if (!owner) return alone;
  // ksops deploys encrypted files through a generator, so the kustomization does not list them.
  const isDecrypted = (): boolean =>
    objects.every(({ body }) => body.sops) && builder.layout.fields(owner.at.path)?.generators !== undefined;
  const units = (): Unit[] => [
    unit(
      file,
      home,
      withDefaultNamespace(alone.own, owner.fields.namespace ?? ""),
      isDecrypted() ? undefined : owner.at.path,
    ),
  ];
  const deploysItsFolder = objects.some(
    (each) => isDeployer(each) && each.kind === "Kustomization" && pathsOf(each).includes(home),
  );
  return { file, mayHoldDeployers: false, bootstraps: deploysItsFolder ? owner.at.path : undefined, units };
}

function candidatesOf(builder: Builder): Candidate[] {
  const { layout } = builder;
  const ignored = ignoredBy(builder.settings);
  const tops = layout.kustomizeFolders
    .flatMap((folder) => builder.read(folder) ?? [])
    .filter(({ at }) => !ignored(at.path))
    .map((top) => builder.follow(top));
  // A sample that builds on a real folder does not make that folder a mere base.
  const included = new Set(
    tops.flatMap(({ top: { at }, files }) =>
      files.filter((path) => path !== at.path && (!isSamplePath(at.path) || isSamplePath(path))),
    ),
  );
  const isLoop = ({ kustomizations, top }: (typeof tops)[number]): boolean =>
    kustomizations.some(({ resources }) => resources.includes(top.folder));
  const kustomizations = tops
    .filter(
      (followed) =>
        (!included.has(followed.top.at.path) || isLoop(followed)) && followed.top.fields.kind !== "Component",
    )
    .map((followed): Candidate => {
      const { at, folder } = followed.top;
      return {
        file: at.path,
        mayHoldDeployers: followed.objects.some(isDeployer),
        units: () => [unit(at.path, folder, builder.build(followed))],
      };
    });
  const files = layout.manifestFiles
    .filter((path) => !included.has(path) && !ignored(path) && !isKustomizationFile(path))
    .map((file) => fileCandidate(builder, file))
    .filter((candidate) => candidate !== undefined);
  const named = memoize((root: string) =>
    groupBy(settingsAt(builder, root).charts, ({ path }) => resolvePath(root, path)),
  );
  const charts = layout.charts
    .filter((folder) => !ignored(childPath(folder, "Chart.yaml")))
    .map((folder) =>
      chartCandidate(
        builder,
        folder,
        named(rootOf(folder))
          .get(folder)
          ?.map(({ valuesFiles }) => valuesFiles) ?? [],
      ),
    );
  return [...kustomizations, ...charts, ...files];
}

/** Those that no other deployer names come first, so that what they deploy is built once, with their patches. */
function outermostFirst({ layout }: Builder, carriers: readonly Candidate[]): Candidate[] {
  if (carriers.length < 2) return [...carriers];
  const claims = [...layout.parsed.keys()]
    .flatMap((path) => layout.manifests(path).filter(isDeployer))
    .flatMap((deployer) => pathsOf(deployer).map((folder) => ({ folder, by: deployer.origin.path })));
  const byFolder = groupBy(claims, ({ folder }) => folder);
  const rank = ({ file }: Candidate): number =>
    [file, ...foldersAbove(file)]
      .flatMap((folder) => byFolder.get(folder) ?? [])
      .filter(({ by }) => !isUnder(folderOf(file), by)).length;
  return carriers
    .map((carrier) => ({ carrier, rank: rank(carrier) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ carrier }) => carrier);
}

/** Everything that the tree deploys, or may. Each file is in as few units as really deploy it. */
export function discover(builder: Builder, findObject: ObjectFinder): Unit[] {
  const candidates = candidatesOf(builder);
  const expand = expander(builder, findObject);
  const filesOf = (units: readonly Unit[]): Set<string> => new Set(units.flatMap(({ files }) => files));
  const roots = new Map<string, { units: Unit[]; reached: Set<string> }>();
  /** How many roots reach each file. */
  const reachedBy = new Map<string, number>();
  const count = (files: Set<string>, step: number): void => {
    for (const path of files) reachedBy.set(path, (reachedBy.get(path) ?? 0) + step);
  };
  const carriers = candidates.filter(({ file, mayHoldDeployers }) => mayHoldDeployers && !isSamplePath(file));
  const tops = new Set(candidates.map(({ file }) => file));
  const unlisted = candidates.filter(
    ({ file, bootstraps }) => tops.has(bootstraps ?? "") && !isSamplePath(file),
  );
  for (const { file, bootstraps = file, units } of [...outermostFirst(builder, carriers), ...unlisted]) {
    if (reachedBy.get(file) || reachedBy.get(bootstraps)) continue;
    const own = units();
    const deployed = own.flatMap(expand);
    const reached = filesOf(deployed);
    for (const path of reached) {
      const inner = roots.get(path);
      if (inner) count(inner.reached, -1);
      roots.delete(path);
    }
    roots.set(file, { units: reached.has(file) ? deployed : [...own, ...deployed], reached });
    count(reached, 1);
  }
  const rest: Unit[] = [];
  for (const { file, units } of candidates)
    if (!roots.has(file) && !reachedBy.get(file)) rest.push(...units());
  // A chart can read manifests that lie beside it.
  const inCharts = filesOf(rest.filter(({ path }) => path !== undefined));
  return [
    ...[...roots.values()].flatMap(({ units }) => units),
    ...rest.filter(({ id }) => !inCharts.has(id)),
  ];
}
