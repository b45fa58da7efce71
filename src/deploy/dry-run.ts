import { isDeepStrictEqual } from "node:util";
import { canonical } from "../model/hash.js";
import { decode } from "../tree/tree.js";
import { releaseFromSettings } from "./environments.js";
import type { Layout } from "./layout.js";
import type { Scan } from "./scan.js";
import type { BuildLog, Job } from "./workspace.js";

/** Flux's or Argo CD's API groups, or an escape or an archive that could hide them. */
const MAY_HOLD_DEPLOYERS = /argoproj|fluxcd|\\[xuU][\da-fA-F]{2}|\\\r?\n|!!binary|\0/;

/** All that a build's output would meet: where it lands, and the objects and releases that can act on it. */
function buildContext({ workspace, units }: Scan): unknown {
  const { matters, essenceOf } = workspace.kinds;
  const parts = units
    .map((unit) => ({ ...unit, objects: unit.objects.filter(matters).map(essenceOf) }))
    .filter(({ objects, releases, templates, failed, problems }) =>
      [objects, releases, templates, failed, problems].some(({ length }) => length > 0),
    )
    // As text, a release leaves out its `postRender`, which is a build.
    .map((unit) => ({ ...unit, files: undefined, releases: canonical(unit.releases) }));
  return [parts, releaseFromSettings(workspace)];
}

/** Stands in for kustomize and helm, and notes what each tree would have given them. */
export class DryRun implements BuildLog {
  readonly #keys = new Map<Layout, string[]>();
  #mayDeploy = false;
  #sides: readonly Scan[] = [];

  skip(layout: Layout, key: string, { copied, written }: Job): void {
    this.#keys.set(layout, [...(this.#keys.get(layout) ?? []), key]);
    const texts = (): string[] => [
      ...written.values(),
      ...layout.tree.read([...copied.values()]).map(decode),
    ];
    this.#mayDeploy ||= texts().some((text) => MAY_HOLD_DEPLOYERS.test(text));
  }

  /** For Flux variables and values, which a build may make, where they can decide what else is read. */
  noteIndirection(): void {
    this.#mayDeploy = true;
  }

  note(sides: readonly Scan[]): void {
    this.#sides = sides;
  }

  /** Whether both trees would get the same output in the same surroundings, and none of it could lead on to other files. */
  get isSameForBoth(): boolean {
    if (this.#keys.size === 0) return true;
    const [first = [], second = []] = this.#keys.values();
    if (this.#mayDeploy || first.join() !== second.join()) return false;
    const [before, after] = this.#sides.map(buildContext);
    return isDeepStrictEqual(before, after);
  }
}
