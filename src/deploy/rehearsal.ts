import { decode } from "../tree/tree.js";
import type { Layout } from "./layout.js";
import type { Job } from "./program.js";

/** Flux's or Argo CD's API groups, or an escape or an archive that could hide them. */
const MAY_HOLD_DEPLOYERS = /argoproj|fluxcd|\\[xuU][\da-fA-F]{2}|\\\r?\n|!!binary|\0/;

/** Stands in for kustomize and helm, and notes what each tree would have given them. */
export class Rehearsal {
  readonly #keys = new Map<Layout, string[]>();
  #mayDeploy = false;

  skip(layout: Layout, key: string, { copied, written }: Job): void {
    this.#keys.set(layout, [...(this.#keys.get(layout) ?? []), key]);
    const texts = (): string[] => [
      ...written.values(),
      ...layout.tree.read([...copied.values()]).map(decode),
    ];
    this.#mayDeploy ||= texts().some((text) => MAY_HOLD_DEPLOYERS.test(text));
  }

  /** Whether both trees would get the same output, and none of it could lead on to other files. */
  get isSameForBoth(): boolean {
    const [first = [], second = []] = this.#keys.values();
    return !this.#mayDeploy && first.join() === second.join();
  }
}
