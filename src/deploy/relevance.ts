import { lazy, memoize } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import { listAt, textAt } from "../model/values.js";
import { rootOf } from "../tree/mounts.js";
import { keyOf, type Builder, type Named } from "./builder.js";
import { chartNamesOf, isDeployer, isEditionOf, pathsOf, repositoriesOf } from "./deployers.js";
import { releaseFromSettings } from "./environments.js";
import { buildKustomization } from "./kustomize/build.js";
import { follower, type Followed } from "./kustomize/follow.js";
import type { Kustomization } from "./kustomize/kustomization.js";
import { isKustomizationFile } from "./layout.js";
import { childPath, folderOf } from "./paths.js";
import { givenTo, joinKnown, reachOf, valuesIn, type Known, type Reach } from "./reach.js";
import { rootNamedBy } from "./repositories.js";
import type { Workspace } from "./workspace.js";

const NAME = /[a-z\d][a-z\d-]*/g;

/** A prefix or suffix may be added at any level, so then a part of the name will do. */
function mayMake({ objects, kustomizations }: Followed, { kind, name }: Named): boolean {
  const renames = kustomizations.some(({ fields }) => fields.namePrefix ?? fields.nameSuffix);
  const generated = kustomizations.flatMap(
    ({ fields }) =>
      (kind === "ConfigMap" ? fields.configMapGenerator : kind === "Secret" ? fields.secretGenerator : []) ??
      [],
  );
  return [...generated, ...objects.filter((object) => object.kind === kind)].some((each) =>
    renames ? name.includes(each.name) : name === each.name,
  );
}

/** `wanted` are the objects that Flux reads on the way to ours, and `known` is what earlier builds gave. */
export function builderOf(workspace: Workspace, wanted: readonly Named[], known: Known): Builder {
  const { layout, kinds } = workspace;
  const wantedKeys = new Set(wanted.map(keyOf));
  const following = follower(layout);
  const written = lazy(() => layout.allManifests());
  const ours = lazy(() => [...written(), ...known.objects].filter(kinds.isOurs));
  const ourTemplates = lazy(() => {
    const paths = layout.charts
      .flatMap((chart) => layout.under(chart).map(({ path }) => path))
      .filter((path) => /(^|\/)templates\//.test(path));
    const texts = layout.texts(paths);
    return new Map(
      paths
        .map((path, index) => [path, texts[index] ?? ""] as const)
        .filter(([, text]) => kinds.mayHoldOurs(text)),
    );
  });
  const names = lazy(() => new Set([kinds.chartName, ...ours().map(({ name }) => name)]));
  const reachGiven = (more: Known): Reach =>
    reachOf(
      workspace,
      joinKnown(more, {
        objects: written(),
        values: [releaseFromSettings(workspace) ?? []].flat().flatMap(givenTo),
        texts: [],
      }),
    );
  const reach = lazy(() => reachGiven(known));
  const installsChart = (object: Manifest): boolean =>
    isDeployer(object) && chartNamesOf(object).some((chart) => isEditionOf(kinds.chartName, chart));
  /** The Chart.yaml of each chart that depends on ours. */
  const umbrellas = lazy(() =>
    layout.charts
      .map((chart) => childPath(chart, "Chart.yaml"))
      .filter((file) =>
        listAt(layout.fields(file), "dependencies").some((entry) =>
          isEditionOf(kinds.chartName, textAt(entry, "name")),
        ),
      ),
  );
  const holdsOurs = (path: string): boolean =>
    umbrellas().includes(path) ||
    ourTemplates().has(path) ||
    (layout.parsed.has(path) && layout.manifests(path).some(kinds.isOurs));
  const hasOurs = lazy(
    () =>
      ours().length > 0 ||
      ourTemplates().size + umbrellas().length > 0 ||
      known.values.length + known.texts.length > 0 ||
      written().some(installsChart),
  );
  const namesOurs = (text: string): boolean => (text.match(NAME) ?? []).some((word) => names().has(word));

  const kustomizeFolders = new Set(layout.kustomizeFolders);
  const visiting = new Set<string>();
  const leadsToOurs = memoize((folder: string): boolean => {
    if (visiting.has(folder)) return false;
    visiting.add(folder);
    const top = following.read(folder);
    const files = top ? following.follow(top).files : layout.under(folder).map(({ path }) => path);
    const nested = top
      ? []
      : files
          .filter(isKustomizationFile)
          .map(folderOf)
          .filter((each) => kustomizeFolders.has(each));
    const found =
      files.some(
        (path) => holdsOurs(path) || (layout.parsed.has(path) && layout.manifests(path).some(bears)),
      ) || nested.some(leadsToOurs);
    visiting.delete(folder);
    return found;
  });
  // Which repository a Flux object reads is known only once its source is found.
  const roots = (object: Manifest): string[] =>
    workspace.repositories ? ["", ...workspace.repositories.settings.keys()] : [rootOf(object.origin.path)];
  const leadsToLinked = (object: Manifest): boolean =>
    workspace.repositories !== undefined &&
    (object.kind === "GitRepository"
      ? [textAt(object.body, "spec", "url")]
      : isDeployer(object)
        ? repositoriesOf(object)
        : []
    ).some((url) => ![undefined, rootOf(object.origin.path)].includes(rootNamedBy(workspace, url)));
  const deploysOurs = (object: Manifest): boolean =>
    isDeployer(object) &&
    (installsChart(object) || roots(object).some((root) => pathsOf(object, root).some(leadsToOurs)));
  const bears = (object: Manifest): boolean =>
    kinds.isOurs(object) ||
    deploysOurs(object) ||
    leadsToLinked(object) ||
    wantedKeys.has(keyOf(object)) ||
    (hasOurs() && reach().has(object));
  const transformText = memoize(({ fields, inputs }: Kustomization) =>
    [JSON.stringify({ ...fields, resources: undefined }), ...layout.texts(inputs)].join("\n"),
  );
  const mentionsOurs = (kustomization: Kustomization): boolean =>
    [...(kustomization.fields.patches ?? []), ...(kustomization.fields.patchesJson6902 ?? [])].some(
      ({ target }) => kinds.ourKinds.includes(textAt(target, "kind")),
    ) || kinds.mayHoldOurs(transformText(kustomization));
  const yieldsOurs = ({ objects, kustomizations }: Followed): boolean =>
    objects.some((object) => kinds.isOurs(object) || installsChart(object)) ||
    kustomizations.some(({ helmCharts }) =>
      helmCharts.some(({ entry }) => isEditionOf(kinds.chartName, textAt(entry, "name"))),
    );

  const unbuilt: ((object: Named) => boolean)[] = [];
  function isWanted(makes: (object: Named) => boolean): boolean {
    if (wanted.some(makes)) return true;
    unbuilt.push(makes);
    return false;
  }

  const unneeded: ((reach: Reach) => boolean)[] = [];
  function isNeeded(makes: (reach: Reach) => boolean): boolean {
    if (known.isOpen === true || (hasOurs() && makes(reach()))) return true;
    unneeded.push(makes);
    return false;
  }

  /** A patch can make a binding name one of ours, or send a Flux or Argo CD object to our folder. */
  const patchText = ({ fields, inputs }: Kustomization): string =>
    [JSON.stringify([fields.patches, fields.patchesJson6902]), ...layout.texts(inputs)].join("\n");

  function mayMakeNeeded({ objects, kustomizations }: Followed, given: Reach): boolean {
    const renames = kustomizations.some(({ fields }) => fields.namePrefix ?? fields.nameSuffix);
    const generated = kustomizations.flatMap(({ fields }) => [
      ...(fields.configMapGenerator ?? []),
      ...(fields.secretGenerator ?? []),
    ]);
    const boundNames = (object: Manifest): string[] =>
      listAt(object.body, "subjects").map((each) => textAt(each, "name"));
    const names = [
      ...generated.map(({ name }) => name),
      ...(renames ? objects.flatMap((each) => [each.name, ...boundNames(each)]) : []),
    ];
    return (
      objects.some((object) => given.has(object)) ||
      names.some((name) => given.needs(name, renames)) ||
      kustomizations.some((each) =>
        given.isSpeltBy(
          valuesIn([
            { ...each.fields, resources: undefined, namespace: undefined, images: undefined },
            layout.texts(each.inputs),
          ]),
        ),
      )
    );
  }

  function canAffectOurs(followed: Followed): boolean {
    const { objects, kustomizations } = followed;
    return (
      objects.some(kinds.isOurs) ||
      objects.some(bears) ||
      kustomizations.some(
        (each) => mentionsOurs(each) || (hasOurs() && objects.length > 0 && namesOurs(patchText(each))),
      ) ||
      isNeeded((given) => mayMakeNeeded(followed, given))
    );
  }

  const builder: Builder = {
    ...workspace,
    ...following,
    build: memoize((followed) => buildKustomization(builder, followed)),
    hasOurs,
    holdsOurs,
    namesOurs,
    bears,
    yieldsOurs,
    mentionsOurs,
    canAffectOurs: memoize(
      (followed) => canAffectOurs(followed) || isWanted((object) => mayMake(followed, object)),
    ),
    isWanted,
    reach,
    isNeeded,
    hasUnbuilt: () => unneeded.length > 0,
    passedOver(objects, now) {
      if (unbuilt.some((makes) => objects.some(makes))) return true;
      if (unneeded.length === 0) return false;
      const more = now();
      const isAnyOurs =
        hasOurs() || more.values.length + more.texts.length > 0 || more.objects.some(kinds.isOurs);
      const wider = lazy(() => reachGiven(more));
      return isAnyOurs && unneeded.some((makes) => makes(wider()));
    },
  };
  return builder;
}
