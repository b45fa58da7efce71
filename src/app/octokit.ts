import { ProbotOctokit } from "probot";
import { statusOf } from "../github/client.js";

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

/** What Probot makes an installation's client with. */
interface InstallationAuth {
  readonly installationId?: number;
  readonly cache?: { delete(key: string): void };
}

/**
 * Replaces a revoked installation token, which Probot would keep for 59 minutes, and sends the call once more.
 * It drops the token from Probot's cache, because `auth({ refresh: true })` ignores `baseUrl`.
 */
export function renewingTokens(Octokit: typeof ProbotOctokit): typeof ProbotOctokit {
  return Octokit.plugin((octokit, options) => {
    const { installationId, cache } = (options.auth ?? {}) as InstallationAuth;
    if (!installationId || !cache) return;
    octokit.hook.wrap("request", async (send, request) => {
      try {
        return await send(request);
      } catch (error) {
        if (statusOf(error) !== 401) throw error;
        cache.delete(String(installationId));
        return send(request);
      }
    });
  });
}
