import { Shares, type Claim } from "./shares.js";

interface Lane {
  readonly claim: Claim;
  readonly starts: (() => void)[];
}

/** Runs work in a number of slots. Installations take turns, as do the lanes of each, within their `Shares`. */
export class Turns {
  readonly #shares: Shares;
  /** By installation and lane. Whoever has just had a turn comes last. */
  readonly #waiting = new Map<string, Map<string, Lane>>();

  constructor(slots: number) {
    this.#shares = new Shares(slots);
  }

  run<Result>(claim: Claim, work: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const lanes = this.#waiting.get(claim.installation) ?? new Map<string, Lane>();
      const lane = lanes.get(claim.lane) ?? { claim, starts: [] };
      this.#waiting.set(claim.installation, lanes.set(claim.lane, lane));
      lane.starts.push(() => {
        void this.#shares
          .hold(claim, work)
          .then(resolve, reject)
          .finally(() => {
            this.#fill();
          });
      });
      this.#fill();
    });
  }

  #fill(): void {
    for (let start = this.#takeNext(); start; start = this.#takeNext()) start();
  }

  #takeNext(): (() => void) | undefined {
    for (const [installation, lanes] of this.#waiting) {
      const open = [...lanes.values()].filter(({ claim }) => !this.#shares.fullShare(claim));
      const lane = open.find(({ claim }) => claim.short) ?? open[0];
      if (!lane) continue;
      const start = lane.starts.shift();
      lanes.delete(lane.claim.lane);
      if (lane.starts.length > 0) lanes.set(lane.claim.lane, lane);
      this.#waiting.delete(installation);
      if (lanes.size > 0) this.#waiting.set(installation, lanes);
      return start;
    }
    return undefined;
  }
}
