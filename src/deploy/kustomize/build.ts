import type { BuildFailure } from "../../model/causes/deploy.js";
import { unique } from "../../model/collections.js";
import type { Manifest } from "../../model/manifest.js";
import { fileLine, type Place, type Problem } from "../../model/problem.js";
import { hasPlaceholder } from "../../model/secrets.js";
import { recordAt, textAt, textsAt, valueAt, type Fields } from "../../model/values.js";
import type { Builder } from "../builder.js";
import { contentOf, joinBuilt, notAnalysed, NOTHING_BUILT, type Built } from "../built.js";
import { isEditionOf } from "../deployers.js";
import type { ChartRelease } from "../deployment.js";
import { remoteRelease } from "../helm/remote-release.js";
import { isUnder, resolvePath } from "../paths.js";
import { failureProblem } from "../program.js";
import type { Reach } from "../reach.js";
import { chartAddress, remoteChart } from "../remote-chart.js";
import { valuesFile } from "../values.js";
import { chartsOfOurs } from "./charts-of-ours.js";
import { syntaxProblem } from "./file-problems.js";
import { deployable, levels, type Followed } from "./follow.js";
import { below, omissionKey, transforms, type Kustomization, type Omission } from "./kustomization.js";
import { withoutLabelEdits } from "./labels.js";
import { moveTo } from "./namespace.js";
import { failsAnywhere, patchObjects, runKustomize } from "./run.js";

export function postRenderer(
  builder: Builder,
  patches: readonly Kustomization[],
): NonNullable<ChartRelease["postRender"]> {
  return (rendered) => {
    let objects = rendered;
    const problems: Problem[] = [];
    for (const step of patches) {
      const first = patchObjects(builder, step, objects);
      const result =
        "reason" in first && first.reason === "refused"
          ? patchObjects(builder, withoutLabelEdits(builder.layout, step), objects)
          : first;
      const revision = [step.fields, contentOf(builder, step.inputs)];
      if ("reason" in result) problems.push(failureProblem(step.at.path, step.at, result, revision));
      else objects = result;
      problems.push(
        ...step.omissions
          .filter(({ alters }) => alters)
          .map((omission) => omissionProblem(step, omission, revision)),
      );
    }
    return { objects, problems };
  };
}

function omissionProblem(
  { folder }: Kustomization,
  { key, reason, at, content }: Omission,
  revision: unknown,
): Problem {
  return notAnalysed(
    omissionKey(folder, key),
    at,
    { type: "kustomization-part-omitted", reason, part: key },
    // A file that is not there does nothing, whatever changes around it.
    reason === "missing" ? null : [content, revision],
  );
}

function installOf(
  { layout, settings }: Builder,
  top: Kustomization,
  entry: unknown,
  at: Place,
): Pick<ChartRelease, "name" | "namespace" | "isNamespaceAssumed" | "values" | "unseenValues"> {
  const files = [textAt(entry, "valuesFile"), ...textsAt(entry, "additionalValuesFiles")]
    .filter(Boolean)
    .map((path) => valuesFile(layout, resolvePath(top.folder, path)));
  const inline = { values: recordAt(entry, "valuesInline"), at: below(at, "valuesInline") };
  const namespace = top.fields.namespace ?? textAt(entry, "namespace");
  return {
    name: textAt(entry, "releaseName") || "release-name",
    namespace: namespace || settings.kagent.namespace,
    isNamespaceAssumed: !namespace,
    unseenValues: files.filter((found) => found.length === 0).map(() => ""),
    values: [...files.slice(0, 1).flat(), inline, ...files.slice(1).flat()],
  };
}

/** A level's patches, with the text of those that are files, and its images. */
function editsOf({ layout }: Builder, { folder, fields }: Kustomization): Fields {
  const patches = [...(fields.patches ?? []), ...(fields.patchesJson6902 ?? [])].map(({ path, ...rest }) =>
    !path ? rest : { ...rest, patch: layout.texts([resolvePath(folder, path) ?? ""])[0] },
  );
  return { patches, images: fields.images };
}

function chartReleases(builder: Builder, { top }: Followed): ChartRelease[] {
  return top.helmCharts.flatMap(
    ({ entry, at }) =>
      remoteChart(
        builder.kinds,
        chartAddress(textAt(entry, "repo"), textAt(entry, "name")),
        {
          ...installOf(builder, top, entry, at),
          version: textAt(entry, "version"),
          versionAt: valueAt(entry, "version") ? below(at, "version") : at,
          postRender: postRenderer(builder, [top]),
          postRenderers: [{ values: editsOf(builder, top), at }],
        },
        { at },
      ).releases,
  );
}

/** The other charts of one level. Its patches and those of `outer` may act on their output. */
function remoteReleases(builder: Builder, { top }: Followed, outer = top): Manifest[] {
  const postRenderers = unique([top, outer])
    .map(({ fields: { patches, patchesJson6902, images }, inputs }) => ({
      patches,
      patchesJson6902,
      images,
      inputs,
    }))
    .filter(({ patches, patchesJson6902, images }) => patches ?? patchesJson6902 ?? images)
    .map(({ inputs, ...edits }) => ({ ...edits, files: contentOf(builder, inputs) }));
  return top.helmCharts
    .filter(({ entry }) => !isEditionOf(builder.kinds.chartName, textAt(entry, "name")))
    .map(({ entry, at }) => {
      const install = installOf(builder, top, entry, at);
      return remoteRelease(
        entry,
        at,
        { ...install, namespace: outer.fields.namespace ?? install.namespace },
        postRenderers.length > 0 ? { postRenderers } : {},
      );
    });
}

/** The components that are applied to objects of ours, and the bases of a kustomization that lists ours itself. */
function adjoining(builder: Builder, followed: Followed): Followed[] {
  const { top, children } = followed;
  const listsOurs = top.resources.some((path) => builder.holdsOurs(path));
  const nested = children
    .filter((child) => typeof child !== "string")
    .filter((child) => !builder.yieldsOurs(child));
  const isBase = (child: Followed): boolean =>
    listsOurs &&
    (child.objects.length === 0 ||
      !isUnder(top.folder, child.top.folder) ||
      /(^|\/)bases?$/.test(child.top.folder));
  const near = nested.filter((child) =>
    top.components.includes(child.top.folder) ? builder.yieldsOurs(followed) : isBase(child),
  );
  return near.flatMap((child) => [...levels(child)]);
}

function levelProblems(builder: Builder, followed: Followed): Problem[] {
  return [
    ...omissionProblems(builder, followed),
    ...adjoining(builder, followed).flatMap((child) => omissionProblems(builder, child, followed)),
  ];
}

/** Where a level holds only dependencies: the parts that may alter one, or that bear the name of one. */
function dependencyOmissions(builder: Builder, { top, objects, files }: Followed): Problem[] {
  const holdsNeeded = (reach: Reach): boolean =>
    objects.some((object) => reach.has(object) && reach.needs(object.name) && object.kind !== "Namespace");
  const edits = [{ ...top.fields, resources: undefined }, contentOf(builder, top.inputs)];
  return top.omissions
    .filter(
      ({ key, alters, hidesNothing }) =>
        !hidesNothing && builder.isNeeded((reach) => (alters ? holdsNeeded(reach) : reach.isSpeltBy(key))),
    )
    .map((omission) => omissionProblem(top, omission, omission.alters ? contentOf(builder, files) : edits));
}

/** What one level leaves out. It is told only where it stands beside objects of ours, or `beside` does. */
function omissionProblems(builder: Builder, followed: Followed, beside?: Followed): Problem[] {
  const { top } = followed;
  const { files } = beside ?? followed;
  const omissions = [
    ...top.omissions.filter(({ hidesNothing }) => !hidesNothing),
    ...chartsOfOurs(builder, followed).map(({ entry, at }): Omission => ({
      key: textAt(entry, "name"),
      reason: "helm-chart",
      at,
      alters: false,
      content: entry,
    })),
  ];
  if (omissions.length === 0) return [];
  const inFolder = omissions.some(({ alters }) => alters)
    ? builder.layout
        .under(top.folder)
        .map(({ path }) => path)
        .filter((path) => builder.holdsOurs(path))
    : [];
  if (!beside && inFolder.length === 0 && !builder.yieldsOurs(followed) && !builder.mentionsOurs(top))
    return dependencyOmissions(builder, followed);
  const patches = builder.mentionsOurs(top)
    ? [{ ...top.fields, resources: undefined }, contentOf(builder, top.inputs)]
    : null;
  return omissions.map((omission) =>
    omissionProblem(top, omission, omission.alters ? contentOf(builder, [...files, ...inFolder]) : patches),
  );
}

/** Beside objects of ours, a file that is no YAML is reported as a problem, and the rest is built without it. */
function builtAroundProblems(
  builder: Builder,
  followed: Followed,
  editors: readonly string[],
): Manifest[] | BuildFailure {
  const whole = runKustomize(builder, followed, editors);
  if (!("reason" in whole) || whole.reason !== "refused" || !builder.yieldsOurs(followed)) return whole;
  const broken = unique(followed.kustomizations.flatMap(({ resources }) => resources)).filter((path) =>
    syntaxProblem(builder, path),
  );
  const rest = broken.length > 0 ? runKustomize(builder, followed, editors, broken) : whole;
  return "reason" in rest ? whole : rest;
}

/** Whether it is built only because a name such as `${APP}` could stand for any. */
function isBuiltOnAGuess(builder: Builder, followed: Followed): boolean {
  const bearing = followed.objects.filter((object) => builder.bears(object));
  return (
    bearing.length > 0 &&
    bearing.every(({ name }) => hasPlaceholder(name)) &&
    !builder.yieldsOurs(followed) &&
    !followed.kustomizations.some((each) => builder.mentionsOurs(each))
  );
}

function transformed(builder: Builder, followed: Followed, editors: readonly string[]): Partial<Built> {
  const { top, objects, files } = followed;
  const all = [...levels(followed)];
  const releases = all.flatMap((level) =>
    chartReleases(builder, level).map((release) =>
      level === followed ? release : { ...release, postRender: postRenderer(builder, [level.top, top]) },
    ),
  );
  const problems = all.flatMap((level) => levelProblems(builder, level));
  const remote = all.flatMap((level) => remoteReleases(builder, level, top));
  if (!builder.canAffectOurs(followed)) return { objects: [...objects, ...remote], releases, problems };
  const result = builtAroundProblems(builder, followed, editors);
  if (!("reason" in result)) return { objects: [...result, ...remote], releases, problems };
  const isCertain = failsAnywhere(followed, result);
  const unbuilt = { objects: [...objects, ...remote], releases, failed: files, problems };
  // It deploys nothing, so it widens nothing.
  if (isCertain && isBuiltOnAGuess(builder, followed)) return unbuilt;
  // In a wide build, an edit of some other application is no reason to ask for approval.
  const bearing = all.filter((level) => builder.canAffectOurs(level)).map((level) => level.top);
  const inputs = [
    ...bearing.flatMap((each) => each.inputs),
    ...files.filter(
      (path) =>
        builder.layout.parsed.has(path) &&
        builder.layout.manifests(path).some((object) => builder.bears(object)),
    ),
  ];
  const failure = failureProblem(
    top.folder,
    fileLine(top.at.path),
    result,
    [bearing.map(({ fields }) => ({ ...fields, resources: undefined })), contentOf(builder, inputs)],
    { isCertain },
  );
  return {
    ...unbuilt,
    problems: [...problems, { ...failure, at: { ...failure.at, inputs: [...inputs, ...editors] } }],
  };
}

/** Follows what needs no program, and gives kustomize the highest part that transforms something of ours. */
export function buildKustomization(
  builder: Builder,
  followed: Followed,
  editors: readonly string[] = [],
): Built {
  const { top, children, files, objects } = followed;
  if (transforms(top))
    return { ...NOTHING_BUILT, files, followed, ...transformed(builder, followed, editors) };
  if (
    followed.kustomizations.every(
      (each) => !transforms(each) && each.omissions.length + each.helmCharts.length === 0,
    )
  )
    return { ...NOTHING_BUILT, files, followed, objects };
  const parts = children.map((child): Partial<Built> =>
    typeof child === "string" ? { objects: deployable(builder.layout, child) } : builder.build(child),
  );
  const built = joinBuilt([
    ...parts,
    {
      objects: remoteReleases(builder, followed),
      releases: chartReleases(builder, followed),
      problems: levelProblems(builder, followed),
    },
  ]);
  const { namespace } = top.fields;
  const moved: readonly Manifest[] = moveTo(namespace, built.objects);
  return {
    ...built,
    files,
    followed,
    objects: moved,
    releases: built.releases.map((release) => ({ ...release, namespace: namespace ?? release.namespace })),
  };
}
