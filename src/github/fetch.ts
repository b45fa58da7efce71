import { proxyDispatcher, type Dispatcher } from "./proxy.js";

const API_VERSION = "2022-11-28";
const TIMEOUT_MS = 30_000;

let proxy: Promise<Dispatcher> | undefined;

/** For Octokit's `request.fetch`: pins the API version, uses the proxy, and gives each attempt a time limit of its own. */
export const githubFetch: typeof fetch = async (url, init) => {
  const headers = new Headers(init?.headers);
  headers.set("x-github-api-version", API_VERSION);
  const dispatcher = await (proxy ??= proxyDispatcher(process.env));
  return fetch(url, { ...init, headers, dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) });
};
