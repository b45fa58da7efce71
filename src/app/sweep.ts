import PQueue from "p-queue";
import { latestDeliveries } from "../github/activity.js";
import { listInstallations } from "../github/installations.js";
import { InstallationSweep, type SweepOptions } from "./sweep/installation.js";

export type { SweepOptions };

const INSTALLATIONS_AT_ONCE = 8;

/** Finds what lost webhooks, failed jobs and crashes have left undone. Each call is one pass over every installation. */
export function sweeper(options: SweepOptions): () => Promise<void> {
  const { clientOf, onError, signal } = options;
  let sweeps = new Map<number, InstallationSweep>();
  let deliveredUntil = 0;

  /** Only a guide to the order, so the sweep goes on without it. */
  async function deliveries(): Promise<Map<number, number>> {
    if (![...sweeps.values()].some(({ isBehind }) => isBehind)) return new Map();
    try {
      const latest = await latestDeliveries(await clientOf(), deliveredUntil);
      deliveredUntil = Math.max(deliveredUntil, ...latest.values());
      return latest;
    } catch (error) {
      onError(error);
      return new Map();
    }
  }

  async function refresh(): Promise<void> {
    const ids = await listInstallations(await clientOf());
    sweeps = new Map(ids.map((id) => [id, sweeps.get(id) ?? new InstallationSweep(id, options)]));
  }

  async function pass(): Promise<void> {
    await refresh().catch(onError);
    const latest = await deliveries();
    await new PQueue({ concurrency: INSTALLATIONS_AT_ONCE }).addAll(
      [...sweeps.values()].map((sweep) => async () => {
        if (!signal?.aborted) await sweep.pass(latest).catch(onError);
      }),
    );
  }

  const passes = new PQueue({ concurrency: 1 });
  return () => passes.add(pass);
}
