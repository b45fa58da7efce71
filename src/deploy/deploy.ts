import { isDeepStrictEqual } from "node:util";
import type { Manifest } from "../manifests/manifest.js";
import { lazy } from "../model/collections.js";
import { textAt } from "../model/values.js";
import { pathMatcher } from "../settings/patterns.js";
import type { Tree } from "../tree/tree.js";
import type { Site } from "./built.js";
import type { BaseSurvey } from "./cache.js";
import type { Deployment } from "./deployment.js";
import { environmentsOf } from "./environments.js";
import { explainFiles } from "./explain.js";
import { layoutOf } from "./layout.js";
import { keepInView, silentTemplates, stayingLive } from "./out-of-view.js";
import { settledUnits } from "./settle.js";
import { isManaged, surveyOf, type Survey } from "./survey.js";
import type { Unit } from "./unit.js";
import { standInProblems, unreadableProblems } from "./unreadable.js";

export interface DeployOptions extends Omit<Site, "layout"> {
  /** Read as manifests whatever their names. */
  readonly files?: readonly string[];
}

function unitsOf(tree: Tree, { files = [], ...options }: DeployOptions): { site: Site; units: Unit[] } {
  const site = {
    ...options,
    layout: layoutOf(tree, options.cache.parsed, files, pathMatcher(options.settings.ignore)),
  };
  return { site, units: settledUnits(site) };
}

function namespacesOf({ site: { layout, settings }, units }: Survey): Set<string> {
  const names = new Set([settings.kagent.namespace]);
  const add = ({ kind, name, namespace, body: { spec } }: Manifest): void => {
    names.add(kind === "Namespace" ? name : namespace);
    names.add(textAt(spec, "destination", "namespace")).add(textAt(spec, "targetNamespace"));
  };
  for (const { objects } of units) objects.forEach(add);
  for (const path of layout.parsed.keys()) layout.manifests(path).forEach(add);
  return names;
}

/** The base, which is the same for every push to a pull request. */
function surveyBase(tree: Tree, options: DeployOptions): BaseSurvey {
  const { bases } = options.cache;
  const known = options.rehearsal ? undefined : bases.get(tree);
  if (known && isDeepStrictEqual(known.survey.site.settings, options.settings)) return known;
  const { site, units } = unitsOf(tree, options);
  const managed = isManaged(site, units);
  const survey = surveyOf(site, units, managed);
  const result = { managed, survey, namespaces: lazy(() => namespacesOf(survey)) };
  // A build may have failed for a reason that passes.
  if (!options.rehearsal && units.every(({ failed, problems }) => failed.length + problems.length === 0)) {
    const size = [...site.layout.parsed.keys()].reduce(
      (sum, path) => sum + (tree.entries.get(path)?.size ?? 0),
      0,
    );
    bases.set(tree, result, { size: size + 100 * (tree.entries.size + 1) });
  }
  return result;
}

/** From trees to environments of plain objects. The result has the base, if one is given, and then the head. */
export function deploy(base: Tree | undefined, head: Tree, options: DeployOptions): Deployment[] {
  const [old, now] = [base && surveyBase(base, options), unitsOf(head, options)];
  // The base decides, so that adopting Argo CD for one folder does not read as deleting the others.
  const managed = old?.managed ?? isManaged(now.site, now.units);
  const before = old?.survey;
  const after = surveyOf(
    now.site,
    before ? keepInView(before.units, now.site, now.units) : now.units,
    managed,
  );
  const surveys = before ? [before, after] : [after];
  options.rehearsal?.note(surveys);
  const { bySide, partition } = environmentsOf(surveys, now.site);
  return surveys.map((survey, side) => ({
    environments: bySide[side] ?? [],
    problems: [
      ...unreadableProblems(survey, surveys, managed),
      ...standInProblems(survey, surveys),
      ...(before && survey === after
        ? [...silentTemplates(before.site, after), ...stayingLive(before, after)]
        : []),
    ],
    namespaces: old?.survey === survey ? old.namespaces : () => namespacesOf(survey),
    explain: () => explainFiles(survey, partition),
  }));
}
