import { TOKEN_HEADER } from "../../../model/capability.js";
import type { KeyPath } from "../../../model/location.js";
import { subjectOf, type Subject } from "../../../model/subject.js";
import type { Fields } from "../../../model/values.js";
import { byName, type Cursor } from "./cursor.js";

/** A Secret or ConfigMap, or one key of it. */
export interface DataSource {
  readonly subject: Subject;
  readonly key?: string;
  readonly optional?: boolean;
  readonly keys: KeyPath;
}

/** A header or variable. With neither `literal` nor `source`, it is written in a form that we do not know. */
export interface Setting {
  readonly name: string;
  readonly keys: KeyPath;
  readonly literal?: string;
  readonly source?: DataSource;
  readonly actorJwt?: ActorJwt;
}

/** A short-lived token that names the sandbox, and not the user. */
export interface ActorJwt {
  readonly audiences: readonly string[];
  readonly keys: KeyPath;
}

export interface AllowedNamespaces {
  readonly from: "Same" | "All" | "Selector";
  readonly selector: Fields;
  readonly keys: KeyPath;
}

export interface Tls {
  readonly verifyOff?: KeyPath;
  readonly authority?: DataSource;
}

export function dataSource(
  kind: string,
  namespace: string,
  name: Cursor,
  key?: Cursor,
): DataSource | undefined {
  const named = name.named();
  const keyName = key?.text() ?? "";
  if (!named) return undefined;
  const subject = subjectOf({ kind, namespace, name: named.name });
  return { subject, key: keyName === "" ? undefined : keyName, keys: name.keys };
}

/** kagent's own `{type, name, key}`. */
export function readValueFrom(from: Cursor, namespace: string): DataSource | undefined {
  if (!from.at("name").peek()) return undefined;
  from.at("type").defaultsTo("Secret", "ConfigMap");
  const kind = from.at("type").peek() === "ConfigMap" ? "ConfigMap" : "Secret";
  return dataSource(kind, namespace, from.at("name"), from.at("key"));
}

export function readHeaders(headersFrom: Cursor, namespace: string): Setting[] {
  return headersFrom.items(byName).map((header) => ({
    name: header.at("name").text(),
    keys: header.keys,
    literal: header.at("value").present ? header.at("value").text() : undefined,
    source: readValueFrom(header.at("valueFrom"), namespace),
  }));
}

export function readLiterals(map: Cursor): Setting[] {
  return map.entries().map(([name, value]) => ({ name, keys: value.keys, literal: value.text() }));
}

export function readAllowedNamespaces(allowed: Cursor): AllowedNamespaces {
  const from = allowed.at("from");
  from.defaultsTo("Same", "All", "Selector");
  const written = from.peek().toLowerCase();
  if (written !== "selector")
    return { from: written === "all" ? "All" : "Same", selector: {}, keys: from.keys };
  return { from: "Selector", selector: allowed.at("selector").record() ?? {}, keys: allowed.keys };
}

export function readTls(tls: Cursor, namespace: string): Tls {
  return {
    verifyOff: tls.at("disableVerify").flag(),
    authority: dataSource("Secret", namespace, tls.at("caCertSecretRef"), tls.at("caCertSecretKey")),
  };
}

export function readActorJwt(jwt: Cursor): ActorJwt | undefined {
  jwt.at("expirationSeconds").defaultsTo(900);
  const audiences = jwt
    .at("audiences")
    .names()
    .map(({ name }) => name);
  return jwt.present ? { audiences: audiences.sort(), keys: jwt.keys } : undefined;
}

/** The header that a 1.0 server's or model's `actorJwt` fills. */
export function actorJwtHeaders(spec: Cursor): Setting[] {
  const actorJwt = readActorJwt(spec.at("actorJwt"));
  return actorJwt ? [{ name: TOKEN_HEADER, keys: actorJwt.keys, actorJwt }] : [];
}
