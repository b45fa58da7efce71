// Probot and Octokit default to github.com. A test that forgets to point them elsewhere must fail, not call out.
const LOOPBACK = new Set(["127.0.0.1", "localhost", "[::1]"]);
const realFetch = globalThis.fetch;

globalThis.fetch = (input, init) => {
  const { hostname } = new URL(input instanceof Request ? input.url : input);
  if (!LOOPBACK.has(hostname)) return Promise.reject(new Error(`Tests reach loopback only, not ${hostname}`));
  return realFetch(input, init);
};
