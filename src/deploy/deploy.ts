import type { Manifest } from "../manifests/manifest.js";
import { textAt } from "../model/values.js";
import { pathMatcher } from "../settings/patterns.js";
import type { Tree } from "../tree/tree.js";
import type { Site } from "./built.js";
import type { Deployment } from "./deployment.js";
import { discover } from "./discover.js";
import { environmentsOf } from "./environments.js";
import { explainFiles } from "./explain.js";
import { layoutOf } from "./layout.js";
import { keepInView, silentTemplates, stayingLive } from "./out-of-view.js";
import { builderOf } from "./relevance.js";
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
  return { site, units: discover(builderOf(site)) };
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

/** From trees to environments of plain objects. The result has the base, if one is given, and then the head. */
export function deploy(base: Tree | undefined, head: Tree, options: DeployOptions): Deployment[] {
  const [old, now] = [base && unitsOf(base, options), unitsOf(head, options)];
  // The base decides, so that adopting Argo CD for one folder does not read as deleting the others.
  const managed = isManaged((old ?? now).site, (old ?? now).units);
  const before = old && surveyOf(old.site, old.units, managed);
  const after = surveyOf(now.site, old ? keepInView(old.units, now.site, now.units) : now.units, managed);
  const surveys = before ? [before, after] : [after];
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
    namespaces: () => namespacesOf(survey),
    explain: () => explainFiles(survey, partition),
  }));
}
