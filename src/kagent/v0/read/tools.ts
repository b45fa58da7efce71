import { lazy } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import { subjectOf, type Subject } from "../../../model/subject.js";
import { KAGENT_GROUP } from "../../kinds.js";
import { readHeaders, type Setting } from "./common.js";
import type { Cursor, Named } from "./cursor.js";

interface Entry {
  readonly target: Subject;
  /** Of the `mcpServer` or `agent` block. */
  readonly keys: KeyPath;
  readonly headers: readonly Setting[];
}

export interface ServerEntry extends Entry {
  /** As written, so either may be empty. */
  readonly kind: string;
  readonly apiGroup: string;
  /** Empty means every tool of the server. */
  readonly toolNames: readonly Named[];
  readonly toolNamesKeys: KeyPath;
  readonly requireApproval: readonly Named[];
  readonly allowedHeaders: readonly Named[];
}

export interface DelegateEntry extends Entry {
  readonly isolateSessions?: KeyPath;
}

/** The `apiGroup` that may be written with each kind. An omitted kind takes none. */
export const SERVER_GROUPS: ReadonlyMap<string, string> = new Map([
  ["", ""],
  ["MCPServer", KAGENT_GROUP],
  ["RemoteMCPServer", KAGENT_GROUP],
  ["Service", "core"],
]);

function targetOf(reference: Cursor, defaultKind: string, ownNamespace: string): Subject {
  const kind = reference.at("kind").text() || defaultKind;
  const namespace = reference.at("namespace").text() || ownNamespace;
  return subjectOf({ kind, namespace, name: reference.at("name").text() });
}

function readServer(tool: Cursor, namespace: string): ServerEntry {
  const server = tool.at("mcpServer");
  const kind = server.at("kind").peek();
  const toolNames = server.at("toolNames").names();
  const listed = lazy(() => new Set(toolNames.map(({ name }) => name)));
  tool.at("type").defaultsTo("McpServer");
  server.at("apiGroup").defaultsTo("", SERVER_GROUPS.get(kind));
  return {
    target: targetOf(server, "MCPServer", namespace),
    keys: server.keys,
    headers: readHeaders(tool.at("headersFrom"), namespace),
    kind,
    apiGroup: server.at("apiGroup").peek(),
    toolNames,
    toolNamesKeys: server.at("toolNames").keys,
    // An approval of an unlisted tool may alter no capability, so it is left for the field diff.
    requireApproval: server
      .at("requireApproval")
      .items()
      .map((item) => ({ name: listed().has(item.peek()) ? item.text() : item.peek(), keys: item.keys })),
    allowedHeaders: server.at("allowedHeaders").names(),
  };
}

function readDelegate(tool: Cursor, namespace: string): DelegateEntry {
  tool.at("type").defaultsTo("Agent");
  tool.at("agent", "apiGroup").defaultsTo("", KAGENT_GROUP);
  return {
    target: targetOf(tool.at("agent"), "Agent", namespace),
    keys: tool.at("agent").keys,
    headers: readHeaders(tool.at("headersFrom"), namespace),
    isolateSessions: tool.at("isolateSessions").flag(),
  };
}

/** An entry counts by the block that it has, whatever its `type` says. */
export function readTools(
  list: Cursor,
  namespace: string,
): { servers: ServerEntry[]; delegates: DelegateEntry[] } {
  const tools = list.items((tool) => tool.at("mcpServer", "name").peek() || tool.at("agent", "name").peek());
  return {
    servers: tools.filter((tool) => tool.at("mcpServer").present).map((tool) => readServer(tool, namespace)),
    delegates: tools.filter((tool) => tool.at("agent").present).map((tool) => readDelegate(tool, namespace)),
  };
}
