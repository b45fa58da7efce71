import { mkdirSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { Mirror } from "./mirror.js";

export interface MirrorLimits {
  readonly maxRepositoryMb: number;
  readonly maxCacheMb: number;
}

interface Slot {
  readonly mirror: Mirror;
  users: number;
}

/** One mirror for each repository id, so that no name from outside becomes a path. The least recently used go when they take too much room. */
export class MirrorStore {
  readonly #folder: string;
  readonly #limits: MirrorLimits;
  /** Least recently used first. */
  readonly #slots = new Map<number, Slot>();

  constructor(cacheDirectory: string, limits: MirrorLimits) {
    this.#folder = resolve(cacheDirectory, "mirrors");
    this.#limits = limits;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(this.#folder))
      if (/^\d+\.git$/.test(name)) this.#take(Number.parseInt(name));
  }

  /** The work may borrow more mirrors. Using one only keeps it from being evicted, so no job waits for another's end. */
  async use<Result>(
    repositoryId: number,
    work: (mirror: Mirror, borrow: (repositoryId: number) => Mirror) => Promise<Result>,
  ): Promise<Result> {
    const used = new Set<Slot>();
    const borrow = (id: number): Mirror => {
      const slot = this.#take(id);
      if (!used.has(slot)) slot.users += 1;
      used.add(slot);
      return slot.mirror;
    };
    try {
      return await work(borrow(repositoryId), borrow);
    } finally {
      for (const slot of used) slot.users -= 1;
      await this.#evict();
    }
  }

  #take(id: number): Slot {
    const slot = this.#slots.get(id) ?? {
      mirror: new Mirror(resolve(this.#folder, `${id}.git`), this.#limits.maxRepositoryMb),
      users: 0,
    };
    this.#slots.delete(id);
    this.#slots.set(id, slot);
    return slot;
  }

  async #evict(): Promise<void> {
    const slots = [...this.#slots.values()];
    let total = 0;
    for (const { mirror } of slots) total += await mirror.megabytes();
    for (const slot of slots) {
      const size = await slot.mirror.megabytes();
      if (total <= this.#limits.maxCacheMb || slot.users > 0) continue;
      total -= size;
      await slot.mirror.discard();
    }
  }
}
