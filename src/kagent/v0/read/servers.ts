import type { KeyPath } from "../../../model/location.js";
import { listAt, textAt, type Fields } from "../../../model/values.js";
import {
  readAllowedNamespaces,
  readHeaders,
  readTls,
  type AllowedNamespaces,
  type Setting,
  type Tls,
} from "./common.js";
import type { Cursor, Named } from "./cursor.js";
import { readServerPod, type Pod } from "./pod.js";

export interface RemoteServerSpec {
  readonly is: "remote-server";
  readonly url: Named;
  readonly sse: boolean;
  readonly headers: readonly Setting[];
  readonly passthrough?: KeyPath;
  readonly tls: Tls;
  readonly allowedNamespaces: AllowedNamespaces;
}

export interface HostedServerSpec {
  readonly is: "hosted-server";
  readonly port: number;
  readonly transport: Named;
  readonly hasTargetPort: boolean;
  /** The image of the stdio adapter, which is the container's main process. */
  readonly adapter?: Named;
  readonly pod: Pod;
}

const DEFAULT_PORT = 3000;
const DEFAULT_TIMEOUT = "30s";

export function readRemoteServer(spec: Cursor, namespace: string): RemoteServerSpec {
  spec.at("protocol").defaultsTo("STREAMABLE_HTTP");
  spec.at("timeout").defaultsTo(DEFAULT_TIMEOUT);
  return {
    is: "remote-server",
    url: { name: spec.at("url").text(), keys: spec.at("url").keys },
    sse: spec.at("protocol").peek() === "SSE",
    headers: readHeaders(spec.at("headersFrom"), namespace),
    tls: readTls(spec.at("tls"), namespace),
    allowedNamespaces: readAllowedNamespaces(spec.at("allowedNamespaces")),
  };
}

export function readHostedServer(spec: Cursor, namespace: string): HostedServerSpec {
  const port = spec.at("deployment", "port");
  port.defaultsTo(DEFAULT_PORT);
  spec.at("timeout").defaultsTo(DEFAULT_TIMEOUT);
  return {
    is: "hosted-server",
    port: typeof port.value === "number" ? port.value : DEFAULT_PORT,
    transport: { name: spec.at("transportType").peek(), keys: spec.at("transportType").keys },
    hasTargetPort: Boolean(spec.at("httpTransport", "targetPort").value),
    adapter: spec.at("deployment", "initContainer", "image").named(),
    pod: readServerPod(spec.at("deployment"), namespace),
  };
}

const DISCOVERED_TOOLS: KeyPath = ["status", "discoveredTools"];

/** Undefined when the object does not say. A server that could not be listed has an empty list. */
export function discoveredTools(body: Fields): string[] | undefined {
  const names = listAt(body, ...DISCOVERED_TOOLS).map((tool) => textAt(tool, "name"));
  return names.length > 0 ? names : undefined;
}
