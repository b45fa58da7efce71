import { ProbotOctokit } from "probot";

const giveUp = (): boolean => false;

/**
 * Keeps Probot's spacing of writes, and leaves rate limits to `patientFetch`: Probot would ignore `Retry-After`,
 * or sleep for an hour in a job's slot. Only this function form of `defaults` is not overridden by Probot.
 */
export const AppOctokit: typeof ProbotOctokit = ProbotOctokit.defaults(
  (options: { readonly throttle?: object }) => ({
    ...options,
    throttle: { ...options.throttle, onRateLimit: giveUp, onSecondaryRateLimit: giveUp },
    retry: { doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
  }),
);
