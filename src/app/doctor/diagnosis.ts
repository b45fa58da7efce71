import { statusOf } from "../../github/client.js";
import { whyCallFailed } from "../../github/quiet-client.js";

export interface Diagnosis {
  readonly status: "ok" | "warn" | "fail";
  readonly topic: string;
  readonly found: string;
  readonly fix?: string;
}

export function ok(topic: string, found: string): Diagnosis {
  return { status: "ok", topic, found };
}

export function warn(topic: string, found: string, fix: string): Diagnosis {
  return { status: "warn", topic, found, fix };
}

export function fail(topic: string, found: string, fix: string): Diagnosis {
  return { status: "fail", topic, found, fix };
}

const TRY_AGAIN = "Check GHE_HOST, the network and the App's permissions, then try again.";

/** What GitHub would not tell us is a failure, and the other topics still get their turn. */
export async function asking(
  topic: string,
  examine: () => Promise<Diagnosis[]>,
  fixByStatus: Readonly<Record<number, string>> = {},
): Promise<Diagnosis[]> {
  try {
    return await examine();
  } catch (error) {
    const status = statusOf(error);
    if (status === undefined) throw error;
    return [fail(topic, whyCallFailed(error), fixByStatus[status] ?? TRY_AGAIN)];
  }
}
