const API_VERSION = "2022-11-28";
const TIMEOUT_MS = 30_000;

/** For Octokit's `request.fetch`: pins the API version, and gives each attempt a time limit of its own. */
export const githubFetch: typeof fetch = (url, init) => {
  const headers = new Headers(init?.headers);
  headers.set("x-github-api-version", API_VERSION);
  return fetch(url, { ...init, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
};
