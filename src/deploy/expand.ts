import { placeOf } from "../manifests/manifest.js";
import { lazy, memoize } from "../model/collections.js";
import { enforceLimit } from "../model/limits.js";
import type { Manifest } from "../model/manifest.js";
import { textAt } from "../model/values.js";
import { rootOf } from "../tree/mounts.js";
import { applied } from "./apply.js";
import { applicationsOf } from "./argo/application-set.js";
import { applicationSources } from "./argo/application.js";
import type { Builder } from "./builder.js";
import { notAnalysed } from "./built.js";
import { isDeployer, pathsOf, repositoriesOf } from "./deployers.js";
import { helmRelease } from "./flux/helm-release.js";
import { fluxKustomization } from "./flux/kustomization.js";
import type { ObjectFinder } from "./flux/lookup.js";
import { clusterFolderOf, resolvePath } from "./paths.js";
import { listingOf, rootNamedBy } from "./repositories.js";
import type { Lookup, Scope, Source, Unit } from "./unit.js";

function sourcesOf(scope: Scope, deployer: Manifest): { by: Manifest; source: Source }[] {
  const by = (maker: Manifest) => (source: Source) => ({
    by: maker,
    source: applied(scope.builder.kinds, maker, source),
  });
  if (deployer.kind === "Application") return applicationSources(scope, deployer).map(by(deployer));
  if (deployer.kind === "HelmRelease") return [helmRelease(scope, deployer)].map(by(deployer));
  if (deployer.kind !== "ApplicationSet") return [fluxKustomization(scope, deployer)].map(by(deployer));
  const { applications, unfollowed } = applicationsOf(
    (url) => listingOf(scope.builder.layout, rootNamedBy(scope.builder, url) ?? scope.root),
    deployer,
  );
  const problem = notAnalysed(
    `${deployer.name} generators`,
    placeOf(deployer, ["spec", "generators"]),
    { type: "generators-not-followed", name: deployer.name, parts: unfollowed },
    deployer.body.spec,
  );
  // A patch that chooses the source can deploy anything, whatever the template names.
  const mayRedirect = /\b(path|chart|repoURL)["']?\s*:/.test(textAt(deployer.body, "spec", "templatePatch"));
  return applications
    .flatMap(({ application, unread }) => applicationSources(scope, application, unread).map(by(application)))
    .map((each) =>
      mayRedirect || (unfollowed.length > 0 && each.source.objects.some(scope.builder.kinds.isOurs))
        ? { ...each, source: { ...each.source, problems: [...each.source.problems, problem] } }
        : each,
    );
}

/** Gives what the Flux and Argo CD objects in a unit deploy, and what those in that deploy in turn. */
export function expander(builder: Builder, findObject: ObjectFinder): (root: Unit) => Unit[] {
  const { layout } = builder;
  const written = lazy(() => layout.allManifests());
  const ownRepositories = memoize(
    (root: string) =>
      new Set(
        written()
          .filter((each) => rootOf(each.origin.path) === root)
          .filter(
            (each) =>
              isDeployer(each) && pathsOf(each).some((path) => path !== root && layout.isFolder(path)),
          )
          .flatMap(repositoriesOf),
      ),
  );

  function folderIn(own: string, path: string, repository: string, root?: string): string | undefined {
    const named = resolvePath(root ?? own, path);
    const folder = named === undefined ? undefined : (layout.links.get(named) ?? named);
    // Every repository has a root, so there only the source can tell whose is meant.
    if (root === undefined && folder === own)
      return repository === "flux-system" ||
        ownRepositories(own).size === 0 ||
        ownRepositories(own).has(repository)
        ? own
        : undefined;
    return folder !== undefined && layout.isFolder(folder) ? folder : undefined;
  }

  return (root) => {
    const units: Unit[] = [root];
    const seen = new Map<string, Manifest>();
    const visited = new Set<string>();
    for (const parent of units) {
      for (const object of parent.objects)
        seen.set(`${object.kind}/${object.namespace}/${object.name}`, object);
      for (const deployer of parent.objects.filter(isDeployer)) {
        const cluster =
          parent.cluster ?? (deployer.group === "argoproj.io" ? undefined : clusterFolderOf(root.home));
        const lookups: Lookup[] = [];
        const find: Scope["find"] = (kind, namespace, name) => {
          const query = { kind, namespace, name, cluster, home: root.home };
          const above = seen.get(`${kind}/${namespace}/${name}`);
          const found = above ?? findObject(query);
          lookups.push({ ...query, found, isCertain: above !== undefined });
          return found;
        };
        const own = rootOf(deployer.origin.path);
        const localFolder: Scope["localFolder"] = (...source) => folderIn(own, ...source);
        for (const { by, source } of sourcesOf({ builder, find, root: own, localFolder }, deployer)) {
          const id = [cluster, by.kind, by.namespace, by.name, source.key].join("/");
          if (!visited.has(id))
            units.push({
              ...source,
              id: `${root.home}:${id}`,
              home: root.home,
              cluster: source.destination ?? cluster,
              deployer: by,
              isApplied: parent.deployer !== undefined,
              lookups,
            });
          visited.add(id);
        }
      }
      enforceLimit("source count", units.length, root.id);
    }
    return units.slice(1);
  };
}
