import type { Scene } from "../capabilities/scene.js";
import { newCache } from "../review/cache.js";
import { isUnderReview, providerOf, type Cluster, type ClusterObject } from "../kagent/cluster.js";
import { isKagent } from "../kagent/kinds.js";
import { missingTarget, type Surroundings } from "../kagent/v0/resolve/missing-target.js";
import { referencesOf } from "../kagent/v0/resolve/references.js";
import { compareText, unique, uniqueBy } from "../model/collections.js";
import type { Proposal } from "../model/proposal.js";
import { redact } from "../model/secrets.js";
import type { Subject } from "../model/subject.js";
import { nameMatcher } from "../settings/patterns.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigOf, stage } from "../review/stage.js";
import { unreadParts } from "./unread.js";

// A near miss is left out: declaring a slip `external` would hide it for good.
const MADE_ELSEWHERE = ["reference-unknown", "secret-not-in-git"];

/** Settings take patterns, so a server named `*` must never be copied into them. */
function isLiteral(name: string): boolean {
  return /^\w[\w./-]{0,400}$/.test(name) && redact(name) === name;
}

function outsideHosts(scene: Scene, { subject }: ClusterObject): string[] {
  return scene.capabilities(subject).flatMap(({ traits }) => (traits?.outside ? (traits.host ?? []) : []));
}

function madeElsewhere(cluster: Cluster, object: ClusterObject, surroundings: Surroundings): Subject[] {
  const spec = cluster.spec(object.subject);
  return (spec ? referencesOf(spec) : [])
    .filter(({ target }) => !target.endsWith("/") && !providerOf(cluster, target))
    .filter((each) => MADE_ELSEWHERE.includes(missingTarget(cluster, each, object, surroundings)?.rule ?? ""))
    .map(({ target }) => target);
}

/** A class in the settings also clears `escalates` and `returnsSecrets`, so such tools are not offered. */
function guessedTools(scene: Scene, { subject }: ClusterObject): Proposal["guessedTools"] {
  return scene
    .ownTools(subject)
    .filter(
      ({ classFrom, escalates, returnsSecrets }) => classFrom === "name" && !escalates && !returnsSecrets,
    )
    .filter(({ server, name }) => isLiteral(server) && isLiteral(name))
    .map(({ server, name, class: toolClass }) => ({ server, name, class: toolClass }));
}

/** What the manifests suggest, beyond what the settings already say. */
export function propose(tree: Tree, now: Date): Proposal {
  const cache = newCache();
  const ground = baseConfigOf(tree, now, cache);
  const staging = stage(undefined, tree, ground, { cache });
  const environments = [...staging.head.values()];
  const surroundings: Surroundings = {
    isDeclaredExternal: nameMatcher(ground.policy.settings.external),
    onBase: () => undefined,
    baseRefersTo: () => false,
    environmentWith: (subject) =>
      environments.find(({ scene }) => scene.cluster.objects.get(subject)?.provenance === "manifest")
        ?.environment.name,
  };
  const fromEach = <Item>(find: (scene: Scene, object: ClusterObject) => readonly Item[]): Item[] =>
    environments.flatMap(({ scene }) =>
      [...scene.cluster.objects.values()]
        .filter((object) => isUnderReview(object) && isKagent(object))
        .flatMap((object) => find(scene, object)),
    );
  const names = (found: readonly string[]): string[] => unique(found).filter(isLiteral).sort(compareText);
  return {
    outsideHosts: names(fromEach(outsideHosts)),
    external: names(fromEach(({ cluster }, object) => madeElsewhere(cluster, object, surroundings))),
    unread: unreadParts(ground.policy, staging),
    guessedTools: uniqueBy(fromEach(guessedTools), ({ server, name }) => `${server} ${name}`).sort(
      (a, b) => compareText(a.server, b.server) || compareText(a.name, b.name),
    ),
  };
}
