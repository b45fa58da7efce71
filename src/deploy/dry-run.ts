import { isDeepStrictEqual } from "node:util";
import { canonical } from "../model/hash.js";
import type { Manifest } from "../model/manifest.js";
import { decode } from "../tree/tree.js";
import { releaseFromSettings } from "./environments.js";
import type { Layout } from "./layout.js";
import { joinKnown, knownFrom, reachOf, type Reach } from "./reach.js";
import type { Scan } from "./scan.js";
import type { BuildLog, Job } from "./workspace.js";

/** Flux's or Argo CD's API groups, or an escape or an archive that could hide them. */
const MAY_HOLD_DEPLOYERS = /argoproj|fluxcd|\\[xuU][\da-fA-F]{2}|\\\r?\n|!!binary|\0/;

/** All that a build's output would meet: where it lands, and the objects and releases that can act on it. */
function buildContext({ workspace, units }: Scan, reach: Reach): unknown {
  const mayMeet = (object: Manifest): boolean => object.kind === "Namespace" || reach.has(object);
  const parts = units
    .map((unit) => ({ ...unit, objects: unit.objects.filter(mayMeet) }))
    .filter(({ objects, releases, templates, failed, problems }) =>
      [objects, releases, templates, failed, problems].some(({ length }) => length > 0),
    )
    // As text, a release leaves out its `postRender`, which is a build.
    .map((unit) => ({
      ...unit,
      files: undefined,
      followed: undefined,
      staleReleases: undefined,
      releases: canonical(unit.releases),
    }));
  return [parts, releaseFromSettings(workspace)];
}

/** Stands in for kustomize and helm, and notes what each tree would have given them. */
export class DryRun implements BuildLog {
  readonly #keys = new Map<Layout, Set<string>>();
  readonly #texts = new Map<Layout, readonly string[]>();
  #mayDeploy = false;
  #sides: readonly Scan[] = [];

  skip(layout: Layout, key: string, { args, copied, written }: Job): void {
    const keys = this.#keys.get(layout) ?? new Set();
    if (keys.has(key)) return;
    this.#keys.set(layout, keys.add(key));
    const texts = [
      args.join(" "),
      ...written.values(),
      ...layout.tree.read([...copied.values()]).map(decode),
    ];
    this.#texts.set(layout, [...this.textsOf(layout), ...texts]);
    this.#mayDeploy ||= texts.some((text) => MAY_HOLD_DEPLOYERS.test(text));
  }

  /** All that went into the builds that it skipped, whose output may name anything that these do. */
  textsOf(layout: Layout): readonly string[] {
    return this.#texts.get(layout) ?? [];
  }

  /** For Flux variables and values, which a build may make, where they can decide what else is read. */
  noteIndirection(): void {
    this.#mayDeploy = true;
  }

  get isInconclusive(): boolean {
    return this.#mayDeploy && this.#keys.size > 0;
  }

  note(sides: readonly Scan[]): void {
    this.#sides = sides;
  }

  /** Whether both trees would get the same output in the same surroundings, and none of it could lead on to other files. */
  get isSameForBoth(): boolean {
    if (this.#keys.size === 0) return true;
    const [first = [], second = []] = this.#keys.values();
    if (this.#mayDeploy || [...first].join() !== [...second].join()) return false;
    const known = joinKnown(
      ...this.#sides.map(({ units, workspace }) => knownFrom(units, this.textsOf(workspace.layout))),
    );
    const [before, after] = this.#sides.map((side) => buildContext(side, reachOf(side.workspace, known)));
    return isDeepStrictEqual(before, after);
  }
}
