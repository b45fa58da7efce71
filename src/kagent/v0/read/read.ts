import type { Manifest } from "../../../model/manifest.js";
import { isReadable } from "../../kinds.js";
import { readAgent, type AgentSpec } from "./agent.js";
import { Cursor, type Trail } from "./cursor.js";
import { readModel, type ModelSpec } from "./model.js";
import {
  readHostedServer,
  readRemoteServer,
  type HostedServerSpec,
  type RemoteServerSpec,
} from "./servers.js";

/** A kagent object in our own words, free of its API version. */
export type Spec = AgentSpec | RemoteServerSpec | HostedServerSpec | ModelSpec;

const READERS = new Map<string, (spec: Cursor, namespace: string) => Spec>([
  ["Agent", readAgent],
  ["SandboxAgent", readAgent],
  ["RemoteMCPServer", readRemoteServer],
  ["MCPServer", readHostedServer],
  ["ModelConfig", readModel],
]);

/** Undefined for a kind or version that we cannot read. `trail` receives what was consumed. */
export function readSpec(manifest: Manifest, trail?: Trail): Spec | undefined {
  if (!isReadable(manifest)) return undefined;
  return READERS.get(manifest.kind)?.(new Cursor(manifest.body, trail).at("spec"), manifest.namespace);
}
