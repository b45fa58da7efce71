import { hasManifestExtension } from "../../manifests/files.js";
import { manifestOf, placeOf } from "../../manifests/manifest.js";
import { groupBy, lazy, unique, uniqueBy } from "../../model/collections.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import type { Problem } from "../../model/problem.js";
import { textAt } from "../../model/values.js";
import { notAnalysed } from "../built.js";
import { directsDeployment, isDeployer } from "../deployers.js";
import { holdsOurs } from "../unconsumed/search.js";
import type { Unit } from "../unit.js";
import type { Workspace } from "../workspace.js";
import { carriedBy } from "./read.js";
import { secretsMadeBy } from "./secrets.js";

interface Found {
  readonly objects: readonly Manifest[];
  readonly problems: readonly Problem[];
}

function foundIn({ kinds, layout }: Workspace, carrier: Manifest, namespace: string): Found {
  const { objects, unclear } = carriedBy(carrier, namespace);
  const isOurs = (value: unknown): boolean =>
    holdsOurs(kinds, typeof value === "string" ? value : JSON.stringify(value));
  const holds = objects.some(kinds.isOurs);
  const hidden: KeyPath[] = [
    ...unclear.filter(({ value }) => holds || isOurs(value)).map(({ keys }) => keys),
    // We do not follow a release, or an object, that is two levels down.
    ...objects
      .filter(
        (each) =>
          !kinds.matters(each) &&
          isOurs(each.body) &&
          (isDeployer(each) || carriedBy(each, namespace).objects.length > 0),
      )
      .map(({ origin }) => origin.keys.slice(carrier.origin.keys.length)),
    ...(carrier.group === "helm.cattle.io" && isOurs({ chart: textAt(carrier.body, "spec", "chart") })
      ? [["spec", "chart"]]
      : []),
  ];
  const problems = hidden.slice(0, 1).map((keys) => {
    const providers =
      carrier.kind === "ResourceSet"
        ? layout.allManifests().filter(({ kind }) => kind === "ResourceSetInputProvider")
        : [];
    const { kind, name, origin, body } = carrier;
    return notAnalysed(
      `${name || origin.path} ${kind} embedded`,
      placeOf(carrier, keys),
      { type: "embedded-not-read", carrier: name ? { kind, name } : undefined },
      [{ ...body, metadata: null }, providers.map((each) => each.body.spec)],
    );
  });
  return {
    objects: objects.filter((each) => (holds ? !directsDeployment(each) : kinds.matters(each))),
    problems,
  };
}

/** Where the values of a remote chart are written. */
function valuesCarriers(
  { layout }: Workspace,
  deployer: Manifest,
  { lookups = [], files }: Unit,
): Manifest[] {
  return [
    deployer,
    ...lookups.flatMap(({ found }) => (found?.kind === "ConfigMap" ? [found] : [])),
    ...files
      .filter((path) => hasManifestExtension(path) && layout.manifests(path).length === 0)
      .map((path) => manifestOf(layout.fields(path) ?? {}, { path, document: 0, keys: [] })),
  ];
}

/** Adds to each unit the objects that its own carry, or that stand in the values of its remote chart. */
export function withEmbedded(workspace: Workspace, units: readonly Unit[]): Unit[] {
  const { kinds, settings } = workspace;
  const byDeployer = groupBy(
    units.filter(({ deployer }) => deployer),
    ({ deployer }) => deployer,
  );
  const namespaces = lazy(() =>
    unique(
      units.flatMap(({ objects }) =>
        objects.filter(kinds.isOurs).map(({ namespace }) => namespace || settings.kagent.namespace),
      ),
    ),
  );
  const isCarrier = (object: Manifest): boolean =>
    !kinds.matters(object) &&
    !isDeployer(object) &&
    object.kind !== "CustomResourceDefinition" &&
    object.group !== "helm.sh";
  const identity = ({ kind, name }: Manifest): string => `${kind}/${name}`;

  function inValues(unit: Unit): Found[] {
    const { deployer } = unit;
    if (!deployer || !/^(HelmRelease|Application)/.test(deployer.kind)) return [];
    const siblings = byDeployer.get(deployer) ?? [];
    const remote = siblings.filter(({ path }) => path === undefined);
    // Our own chart's extra objects are read with the chart, and a local chart's are rendered.
    if (remote[0] !== unit || siblings.some(({ releases }) => releases.length > 0)) return [];
    const rendered = new Set(siblings.flatMap(({ objects }) => objects.map(identity)));
    const { body, namespace } = deployer;
    const target =
      textAt(body, "spec", "targetNamespace") ||
      textAt(body, "spec", "destination", "namespace") ||
      namespace;
    return uniqueBy(
      remote.flatMap((each) => valuesCarriers(workspace, deployer, each)),
      (each) => `${each.origin.path} ${identity(each)}`,
    )
      .map((carrier) => foundIn(workspace, carrier, target))
      .map(({ objects, problems }) => ({
        problems,
        objects: objects.filter((each) => !rendered.has(identity(each))),
      }));
  }

  return units.map((unit) => {
    const carriers = unit.objects.filter(isCarrier);
    if (carriers.length === 0 && !unit.deployer) return unit;
    const found = [
      ...carriers.map((carrier) => foundIn(workspace, carrier, carrier.namespace)),
      ...inValues(unit),
    ];
    const objects = [
      ...found.flatMap((each) => each.objects),
      ...carriers.flatMap((each) => secretsMadeBy(each, namespaces)),
    ];
    const problems = found.flatMap((each) => each.problems);
    if (objects.length + problems.length === 0) return unit;
    return { ...unit, objects: [...unit.objects, ...objects], problems: [...unit.problems, ...problems] };
  });
}
