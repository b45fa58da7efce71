import { lazy, memoize } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import { isRecord, textAt } from "../model/values.js";
import { keyOf, type Builder, type Named } from "./builder.js";
import { chartNamesOf, isDeployer, pathsOf } from "./deployers.js";
import { buildKustomization } from "./kustomize/build.js";
import { follower, type Followed } from "./kustomize/follow.js";
import type { Kustomization } from "./kustomize/kustomization.js";
import { isKustomizationFile } from "./layout.js";
import { folderOf } from "./paths.js";
import type { Workspace } from "./workspace.js";

const NAME = /[a-z\d][a-z\d-]*/g;
/** Longer text is a prompt or a description, and no reference. */
const LONGEST_REFERENCE = 300;

function collectWords(value: unknown, words: Set<string>): void {
  if (Array.isArray(value) || isRecord(value))
    for (const item of Object.values(value)) collectWords(item, words);
  else if (typeof value === "string" && value.length <= LONGEST_REFERENCE && !value.includes(" ")) {
    words.add(value);
    if (value.includes(".")) for (const word of value.match(NAME) ?? []) words.add(word);
  }
}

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

/** `wanted` are the objects that Flux reads on the way to ours. */
export function builderOf(workspace: Workspace, wanted: readonly Named[]): Builder {
  const { layout, kinds, settings } = workspace;
  const wantedKeys = new Set(wanted.map(keyOf));
  const following = follower(layout);
  const written = lazy(() => layout.allManifests());
  const ours = lazy(() => written().filter(kinds.isOurs));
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
  const words = lazy(() => {
    const all = new Set([
      settings.kagent.namespace,
      ...[...ourTemplates().values()].flatMap((text) => text.match(NAME) ?? []),
    ]);
    for (const { body } of ours()) collectWords(body, all);
    return all;
  });
  const installsChart = (object: Manifest): boolean =>
    isDeployer(object) && chartNamesOf(object).includes(kinds.chartName);
  const holdsOurs = (path: string): boolean =>
    ourTemplates().has(path) || (layout.parsed.has(path) && layout.manifests(path).some(kinds.isOurs));
  const hasOurs = lazy(() => ours().length > 0 || ourTemplates().size > 0 || written().some(installsChart));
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
        (path) => holdsOurs(path) || (layout.parsed.has(path) && layout.manifests(path).some(deploysOurs)),
      ) || nested.some(leadsToOurs);
    visiting.delete(folder);
    return found;
  });
  const deploysOurs = (object: Manifest): boolean =>
    isDeployer(object) && (installsChart(object) || pathsOf(object).some(leadsToOurs));
  const bears = (object: Manifest): boolean =>
    kinds.isOurs(object) ||
    deploysOurs(object) ||
    wantedKeys.has(keyOf(object)) ||
    (kinds.matters(object) && hasOurs() && kinds.bearsOn(object, words()));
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
      helmCharts.some(({ entry }) => isRecord(entry) && entry.name === kinds.chartName),
    );

  const unbuilt: ((object: Named) => boolean)[] = [];
  function isWanted(makes: (object: Named) => boolean): boolean {
    if (wanted.some(makes)) return true;
    unbuilt.push(makes);
    return false;
  }

  function canAffectOurs({ objects, kustomizations }: Followed): boolean {
    if (objects.some(bears)) return true;
    if (!hasOurs()) return kustomizations.some(mentionsOurs);
    const generated = kustomizations.flatMap(({ fields }) => [
      ...(fields.configMapGenerator ?? []),
      ...(fields.secretGenerator ?? []),
    ]);
    // A patch can make a binding name one of ours, or send a Flux or Argo CD object to our folder.
    const patchable = objects.some((object) => kinds.matters(object) || isDeployer(object));
    return (
      generated.some(({ name }) => words().has(name)) ||
      kustomizations.some(
        (each) =>
          mentionsOurs(each) ||
          (patchable &&
            namesOurs(JSON.stringify(each.fields.patches ?? []) + layout.texts(each.inputs).join("\n"))),
      )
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
    passedOver: (objects) => unbuilt.some((makes) => objects.some(makes)),
  };
  return builder;
}
