import { providersOf } from "../cluster/cluster.js";
import { followHost } from "../cluster/hosts.js";
import { query } from "../model/query-cache.js";
import { isV1Subject, partsOf } from "../model/subject.js";
import { hintsOf } from "../model/tool-list.js";
import type { Classified, ServedTool } from "../model/tool.js";
import type { EnvironmentModel } from "./environment-model.js";
import { resolveServer, type Server } from "./v0/resolve/server.js";

/** In 1.0, settings may class a server's tools under the MCPServer or Service that answers at its address. */
export function classInV1(cluster: EnvironmentModel, server: Server, name: string): Classified {
  const services = followHost(cluster, server.url ?? "", partsOf(server.subject).namespace).services;
  const aliases = services.flatMap((service) => [
    service,
    ...providersOf(cluster, service).map(({ subject }) => subject),
  ]);
  const declared = [server.subject, ...aliases].map((subject) =>
    cluster.classify({ ...server, subject }, name),
  );
  return declared.find(({ classFrom }) => classFrom === "settings") ?? cluster.classify(server, name);
}

export function classOn(cluster: EnvironmentModel, server: Server, name: string): Classified {
  return isV1Subject(server.subject) ? classInV1(cluster, server, name) : cluster.classify(server, name);
}

/** The tools in a server's saved list. */
export const servedTools = query(
  (cluster: EnvironmentModel, subject): ReadonlyMap<string, ServedTool> | undefined => {
    const server = resolveServer(cluster, subject);
    const tools = server.list?.tools;
    if (!tools) return undefined;
    const merged = { ...server, list: { tools, hints: hintsOf(tools) } };
    return new Map(
      [...tools].map(([name, { description, at }]) => [
        name,
        { nature: classOn(cluster, server, name), later: classOn(cluster, merged, name), description, at },
      ]),
    );
  },
);
