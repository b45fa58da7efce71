import { vi } from "vitest";

/** Waits for another process to make `check` pass. The limit is only for a failure, and shows why. */
export const until = (check) => vi.waitFor(check, { timeout: 300_000, interval: 50 });
