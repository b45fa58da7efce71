import { memoize, unique } from "../../model/collections.js";
import { enforceLimit, LIMITS } from "../../model/limits.js";
import type { Manifest } from "../../model/manifest.js";
import { valueAt } from "../../model/values.js";
import type { Layout } from "../layout.js";
import { sanitize, type Kustomization, type Omission } from "./kustomization.js";
import { moveTo } from "./namespace.js";

/** A kustomization with all that it includes, followed with no transform but `namespace`. */
export interface Followed {
  readonly top: Kustomization;
  /** Each resource or component: a file's path, or a kustomization. */
  readonly children: readonly (string | Followed)[];
  readonly kustomizations: readonly Kustomization[];
  readonly objects: readonly Manifest[];
  readonly files: readonly string[];
}

export interface Follower {
  /** Undefined when the folder has no kustomization. */
  read(folder: string): Kustomization | undefined;
  follow(top: Kustomization): Followed;
}

export function deployable(layout: Layout, path: string): Manifest[] {
  const localOnly = (object: Manifest): unknown =>
    valueAt(object.body, "metadata", "annotations", "config.kubernetes.io/local-config");
  return layout
    .manifests(path)
    .filter((object) => [undefined, "false"].includes(localOnly(object) as string | undefined));
}

/** A kustomization and all that it includes, innermost first. */
export function levels(followed: Followed, seen = new Set<Followed>()): Set<Followed> {
  if (!seen.has(followed))
    for (const child of followed.children) if (typeof child !== "string") levels(child, seen);
  return seen.add(followed);
}

export function follower(layout: Layout): Follower {
  const done = new Map<Kustomization, Followed>();

  const read = memoize((folder: string) => {
    const path = layout.kustomizationIn(folder);
    return path
      ? sanitize(layout, folder, layout.fields(path) ?? {}, { path, document: 0, keys: [] })
      : undefined;
  });

  function follow(written: Kustomization, above: readonly string[]): Followed {
    const remembered = done.get(written);
    if (remembered) return remembered;
    const trail = [...above, written.folder];
    const paths = [...written.resources, ...written.components];
    const looping = paths.filter(
      (path) => !layout.isFile(path) && (trail.includes(path) || trail.length > LIMITS.nesting.most),
    );
    const loops = looping.map((path): Omission => ({
      key: path,
      reason: "loop",
      at: written.at,
      alters: true,
      content: path,
    }));
    const top = loops.length > 0 ? { ...written, omissions: [...written.omissions, ...loops] } : written;
    const children = paths.flatMap((path): (string | Followed)[] => {
      const nested = layout.isFile(path) || looping.includes(path) ? undefined : read(path);
      return nested ? [follow(nested, trail)] : layout.isFile(path) ? [path] : [];
    });
    const objects = children.flatMap((child) =>
      typeof child === "string" ? deployable(layout, child) : child.objects,
    );
    enforceLimit("object count", objects.length, top.at.path);
    const followed: Followed = {
      top,
      children,
      kustomizations: unique([
        top,
        ...children.flatMap((child) => (typeof child === "string" ? [] : child.kustomizations)),
      ]),
      objects: moveTo(top.fields.namespace, objects),
      files: unique([
        top.at.path,
        ...top.inputs,
        ...children.flatMap((child) => (typeof child === "string" ? child : child.files)),
      ]),
    };
    done.set(written, followed);
    return followed;
  }

  return { read, follow: (top) => follow(top, []) };
}
