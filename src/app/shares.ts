/** Whose work it is. */
export interface Claim {
  readonly installation: string;
  /** A repository's work of one kind. */
  readonly lane: string;
  /** Short work goes before the rest of its installation's. */
  readonly short: boolean;
}

/**
 * Shares slots out, so that work which hangs leaves room for others. The fewer are free, the fewer one may hold:
 * a lane gets half of them at most, and an installation three quarters.
 */
export class Shares {
  readonly #held = new Map<string, number>();
  #free: number;

  constructor(slots: number) {
    this.#free = slots;
  }

  /** The installation or the lane that has its share already, if either does. */
  fullShare({ installation, lane }: Claim): string | undefined {
    const held = this.#held.get(installation) ?? 0;
    const mayNotTakeLast = this.#free === 1 && held > 0;
    if (mayNotTakeLast || held >= 3 * this.#free) return installation;
    return (this.#held.get(lane) ?? 0) >= this.#free ? lane : undefined;
  }

  async hold<Result>(claim: Claim, work: () => Promise<Result>): Promise<Result> {
    this.#count(claim, 1);
    try {
      return await work();
    } finally {
      this.#count(claim, -1);
    }
  }

  #count({ installation, lane }: Claim, change: number): void {
    this.#free -= change;
    for (const name of new Set([installation, lane])) {
      const held = (this.#held.get(name) ?? 0) + change;
      if (held > 0) this.#held.set(name, held);
      else this.#held.delete(name);
    }
  }
}
