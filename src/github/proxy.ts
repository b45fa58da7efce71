import { InputError } from "../model/errors.js";

export type Dispatcher = RequestInit["dispatcher"];

/** Read as git reads it: lower case wins, and the scheme may be left out. No message repeats it, for its password. */
function proxyUrl(env: NodeJS.ProcessEnv, name: string): string {
  const value = [env[name.toLowerCase()], env[name]].find((each) => each?.trim())?.trim();
  if (!value) return "";
  const url = value.includes("://") ? value : `http://${value}`;
  if (/^https?:/i.test(url) && URL.canParse(url)) return url;
  throw new InputError(`${name} must be an HTTP proxy, such as http://proxy.example.com:3128.`);
}

export function readProxies(env: NodeJS.ProcessEnv): { httpProxy: string; httpsProxy: string } {
  return { httpProxy: proxyUrl(env, "HTTP_PROXY"), httpsProxy: proxyUrl(env, "HTTPS_PROXY") };
}

/** Node's `fetch` ignores the proxy variables that git obeys. Undefined if none is set. */
export async function proxyDispatcher(env: NodeJS.ProcessEnv): Promise<Dispatcher> {
  const proxies = readProxies(env);
  if (!proxies.httpProxy && !proxies.httpsProxy) return undefined;
  // For git, a name stands for its subdomains too: github.com for api.github.com.
  const noProxy = (env.no_proxy ?? env.NO_PROXY ?? "").replace(/(?<=^|[,\s])\.?([^,\s*]+)/g, "$1,.$1");
  const { EnvHttpProxyAgent } = await import("undici");
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Node's types hold their own copy of undici's class.
  return new EnvHttpProxyAgent({ ...proxies, noProxy });
}
