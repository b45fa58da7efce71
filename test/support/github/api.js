import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { requireAccess, requireApp, requireToken } from "./auth.js";
import { demand, Refusal } from "./refusal.js";

export const API_PREFIX = "/api/v3";

const routeFiles = await Promise.all(
  readdirSync(new URL("routes", import.meta.url)).map((name) => import(`./routes/${name.slice(0, -3)}.js`)),
);

const ROUTES = routeFiles
  .flatMap((file) => Object.values(file).flatMap((routes) => Object.entries(routes)))
  .map(([route, handler]) => ({
    route,
    pattern: new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
    ...handler,
  }));

export async function serveApi(github, request, response) {
  const url = new URL(request.url, github.url);
  const line = `${request.method} ${url.pathname.replace(API_PREFIX, "")}`;
  const handler = ROUTES.find(({ pattern }) => pattern.test(line));
  if (!handler) throw new Error("the stand-in has no such route");

  const segments = Object.entries(handler.pattern.exec(line).groups ?? {});
  const params = Object.fromEntries(segments.map(([name, value]) => [name, decodeURIComponent(value)]));
  const sent = await text(request);
  const call = {
    github,
    url,
    params,
    query: Object.fromEntries(url.searchParams),
    body: sent ? JSON.parse(sent) : undefined,
  };
  const { status, json, headers } = answer(handler, call, request.headers);
  github.calls.push({ route: handler.route, status, apiVersion: request.headers["x-github-api-version"] });
  response
    .writeHead(status, {
      "content-type": "application/json",
      date: new Date(github.tick()).toUTCString(),
      ...headers,
    })
    .end(JSON.stringify(json));
}

function answer(handler, call, headers) {
  const fault = call.github.takeFault(handler.route);
  try {
    const result = fault && !fault.afterEffect ? undefined : run(handler, call, headers);
    if (fault) throw new Refusal(fault.status, "Injected fault", fault.headers);
    return result;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { status: error.status, json: { message: error.message }, headers: error.headers };
  }
}

function run({ route, needs, handle, status = 200, listedAs }, call, { authorization = "" }) {
  const { github, params } = call;
  // The description covers REST alone.
  const problems = route === "POST /api/graphql" ? [] : github.checkRequest(route, call);
  github.violations.push(...problems.map((problem) => `${route}: ${problem}`));
  demand(problems.length === 0, problems.join("; "));

  const token = authorization.replace(/^(token|bearer) /i, "");
  const repository = authorise(github, token, needs, params);
  const json = handle({ ...call, repository, grant: github.tokens.get(token) });
  return Array.isArray(json) ? page(json, call.url, listedAs) : { status, json };
}

function authorise(github, token, needs, { owner, repo }) {
  if (needs === "nothing") return undefined;
  if (needs === "app") return requireApp(github, token);
  if (needs === "token") return requireToken(github, token);
  return requireAccess(github, token, `${owner}/${repo}`, needs);
}

/** The lists that GitHub pages by a cursor, and the cursor's name. */
const CURSORS = [
  ["/activity", "after"],
  ["/deliveries", "cursor"],
];

function page(items, url, listedAs) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const cursor = CURSORS.find(([path]) => url.pathname.endsWith(path))?.[1] ?? "page";
  const number = Number(url.searchParams.get(cursor) ?? 1);
  const shown = items.slice((number - 1) * size, number * size);
  const next = new URL(url);
  next.searchParams.set(cursor, String(number + 1));
  return {
    status: 200,
    json: listedAs ? { total_count: items.length, [listedAs]: shown } : shown,
    headers: number * size < items.length ? { link: `<${next}>; rel="next"` } : {},
  };
}
