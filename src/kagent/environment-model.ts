import type { Cluster } from "../cluster/cluster.js";
import type { UnreadFields } from "../model/capability.js";
import type { Manifest } from "../model/manifest.js";
import { query } from "../model/query-cache.js";
import { ENCRYPTED, hasPlaceholder } from "../model/secrets.js";
import type { Subject } from "../model/subject.js";
import { nameMatcher } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import { toolClassifier, type Classifier } from "./tool-class.js";
import type { ListFinder } from "./tool-lists.js";
import type { Installation } from "./chart/installation.js";
import { imageArtifact } from "./v0/program.js";
import { newTrail } from "./v0/read/cursor.js";
import { readSpec, type Spec } from "./v0/read/read.js";
import { isV1 } from "./v1/kinds.js";
import { readSharedKind } from "./v1/read/shared.js";

/** The settings, ready to be asked. */
export interface Matchers {
  readonly isTrustedHost: (host: string) => boolean;
  readonly isTrustedImage: (image: string) => boolean;
  readonly classify: Classifier;
}

/** One environment on one side: its cluster, and kagent as it is installed there. */
export interface EnvironmentModel extends Cluster, Matchers {
  readonly installation: Installation;
  /** Saved `kubectl` output, including what a manifest hides. */
  readonly snapshot: ReadonlyMap<Subject, Manifest>;
  /** Undefined when there are no saved tool lists. */
  readonly findList?: ListFinder;
  readonly spec: (subject: Subject) => Spec | undefined;
}

/** An object in our own words, and the fields that this leaves out. */
export const readObject = query(
  (cluster: Cluster, subject): { spec?: Spec; unread: UnreadFields } | undefined => {
    const object = cluster.objects.get(subject);
    if (!object) return undefined;
    const trail = newTrail();
    const spec = isV1(object) ? readSharedKind(object, trail) : readSpec(object, trail);
    return {
      spec,
      unread: {
        kind: "unread",
        manifest: object.manifest,
        consumed: trail.consumed,
        labelled: trail.labelled,
      },
    };
  },
);

export function matchersOf(settings: Settings): Matchers {
  const isListed = nameMatcher(settings.trustedImages);
  return {
    isTrustedHost: nameMatcher(settings.trustedHosts.map((host) => host.toLowerCase())),
    // With no patterns, every image is trusted. A pattern may name an image with or without its version.
    isTrustedImage: (name) =>
      settings.trustedImages.length === 0 ||
      (hasPlaceholder(name.split("/")[0] ?? "") && !name.startsWith(ENCRYPTED)) ||
      isListed(name) ||
      isListed(imageArtifact({ name, keys: [] }).identity),
    classify: toolClassifier(settings),
  };
}
