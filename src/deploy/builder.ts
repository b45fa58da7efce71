import type { Manifest } from "../model/manifest.js";
import type { Built } from "./built.js";
import type { Followed, Follower } from "./kustomize/follow.js";
import type { Kustomization } from "./kustomize/kustomization.js";
import type { Known, Reach } from "./reach.js";
import type { Workspace } from "./workspace.js";

export type Named = Pick<Manifest, "kind" | "name">;

export function keyOf({ kind, name }: Named): string {
  return `${kind}/${name}`;
}

/** Builds sources, and knows which can affect objects of ours: only those are worth a program, or a word. */
export interface Builder extends Workspace, Follower {
  build(followed: Followed): Built;
  hasOurs(): boolean;
  holdsOurs(path: string): boolean;
  /** Whether text has the name of an object of ours. */
  namesOurs(text: string): boolean;
  /** Ours, or what ours depend on, or what deploys either. */
  bears(object: Manifest): boolean;
  yieldsOurs(followed: Followed): boolean;
  /** Whether its own patches and generators speak of ours. */
  mentionsOurs(kustomization: Kustomization): boolean;
  canAffectOurs(followed: Followed): boolean;
  /** Whether a source that `mayMake` some objects is to be built, for one that Flux reads on the way to ours. */
  isWanted(mayMake: (object: Named) => boolean): boolean;
  /** What ours may depend on, as far as is known. */
  reach(): Reach;
  /** Whether a source is to be built for a dependency. If not, it is asked again once more is known. */
  isNeeded(mayMake: (reach: Reach) => boolean): boolean;
  /** Whether any source was not needed. */
  hasUnbuilt(): boolean;
  /** Whether it left unbuilt something that may make one of these, or that is needed given what is now `known`. */
  passedOver(objects: readonly Named[], known: () => Known): boolean;
}
