import type { Manifest } from "../../../model/manifest.js";
import { actorJwtHeaders, readAllowedNamespaces } from "../../v0/read/common.js";
import { Cursor, type Trail } from "../../v0/read/cursor.js";
import { readModel, type ModelSpec } from "../../v0/read/model.js";
import { readRemoteServer, type RemoteServerSpec } from "../../v0/read/servers.js";

// Servers and models are read as in 0.x, with the fields that 1.0 adds.

export function readV1Server(spec: Cursor, namespace: string): RemoteServerSpec {
  const server = readRemoteServer(spec, namespace);
  spec.at("terminateOnClose").defaultsTo(true);
  return {
    ...server,
    headers: [...server.headers, ...actorJwtHeaders(spec)],
    passthrough: spec.at("tokenPassthrough").flag(),
  };
}

export function readV1Model(spec: Cursor, namespace: string): ModelSpec {
  const model = readModel(spec, namespace);
  spec.at("stream").defaultsTo(true);
  return {
    ...model,
    passthrough: spec.at("tokenPassthrough").flag() ?? model.passthrough,
    headers: [...model.headers, ...actorJwtHeaders(spec)],
    allowedNamespaces: readAllowedNamespaces(spec.at("allowedNamespaces")),
  };
}

/** Undefined for the other kinds. */
export function readSharedKind(manifest: Manifest, trail: Trail): RemoteServerSpec | ModelSpec | undefined {
  const reader =
    manifest.kind === "ModelConfig"
      ? readV1Model
      : manifest.kind === "RemoteMCPServer"
        ? readV1Server
        : undefined;
  return reader?.(new Cursor(manifest.body, trail).at("spec"), manifest.namespace);
}
