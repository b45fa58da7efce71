import type { Manifest } from "../manifests/manifest.js";
import { groupBy, lazy } from "../model/collections.js";
import { nearestTo } from "./paths.js";
import type { Builder } from "./relevance.js";
import type { Scope } from "./unit.js";

/** Looks for an object in the whole repository, for a deployer in whose cluster we did not see it. */
export function repositoryFinder(builder: Builder): (home: string) => Scope["find"] {
  const { layout } = builder;
  const written = lazy(() => groupBy(layout.allManifests(), ({ kind, name }) => `${kind}/${name}`));

  function generated(kind: string, name: string): Manifest[] {
    if (kind !== "ConfigMap" && kind !== "Secret") return [];
    return layout.kustomizeFolders
      .flatMap((folder) => builder.read(folder) ?? [])
      .filter(({ fields }) =>
        fields[kind === "Secret" ? "secretGenerator" : "configMapGenerator"]?.some(
          (each) => each.name === name,
        ),
      )
      .flatMap((top) => builder.build(builder.follow(top)).objects)
      .filter((object) => object.kind === kind && object.name === name);
  }

  return (home) => (kind, namespace, name) => {
    const candidates = (written().get(`${kind}/${name}`) ?? generated(kind, name)).filter(
      (each) => each.namespace === "" || each.namespace === namespace || !namespace,
    );
    return nearestTo(home, candidates, ({ origin }) => origin.path);
  };
}
