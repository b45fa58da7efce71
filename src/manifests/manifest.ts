import { flatMap } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { KeyPath, Origin } from "../model/location.js";
import type { Manifest } from "../model/manifest.js";
import type { Place } from "../model/problem.js";
import { isRecord, listAt, textAt, valueAt, type Fields } from "../model/values.js";
import type { ParsedDocument, ParsedFile } from "./parse.js";

export function manifestOf(body: Fields, origin: Origin, duplicateKeys: readonly KeyPath[] = []): Manifest {
  const apiVersion = textAt(body, "apiVersion");
  const slash = apiVersion.indexOf("/");
  return {
    group: apiVersion.slice(0, Math.max(slash, 0)),
    version: apiVersion.slice(slash + 1),
    kind: textAt(body, "kind"),
    name: textAt(body, "metadata", "name"),
    namespace: textAt(body, "metadata", "namespace"),
    body,
    origin,
    duplicateKeys,
  };
}

export function manifestsOf({ documents }: ParsedFile, path: string): Manifest[] {
  return flatMap(documents, (document) => unpack(document.value, [], document, path));
}

function unpack(body: unknown, keys: KeyPath, document: ParsedDocument, path: string): Manifest[] {
  if (!isRecord(body) || (!body.kind && !body.apiVersion)) return [];
  // kubectl takes anything with `items` for a list, whatever its kind.
  if (Array.isArray(body.items)) {
    return flatMap(listAt(body, "items"), (item, index) =>
      unpack(typed(item, body), [...keys, "items", index], document, path),
    );
  }
  const duplicateKeys = document.duplicateKeys
    .filter((duplicate) => keys.every((key, index) => duplicate[index] === key))
    .map((duplicate) => duplicate.slice(keys.length));
  return [manifestOf(body, { path, document: document.index, keys }, duplicateKeys)];
}

/** An item of an `AgentList` that names no type is an Agent. */
function typed(item: unknown, list: Fields): unknown {
  if (!isRecord(item) || item.kind || item.apiVersion) return item;
  return { ...item, apiVersion: list.apiVersion, kind: textAt(list, "kind").replace(/List$/, "") };
}

/** A template cannot be parsed, so the line is the first after the object's `kind` that has the value, or else its key. */
function templateLine(template: string, { kind, body }: Manifest, keys: KeyPath): number {
  const lines = template.split("\n");
  const start = Math.max(
    lines.findIndex((line) => line.trim() === `kind: ${kind}`),
    0,
  );
  let at = start;
  for (const key of keys.filter((each) => typeof each === "string")) {
    at = Math.max(
      lines.findIndex((line, index) => index >= at && line.includes(`${key}:`)),
      at,
    );
  }
  const value = textAt(body, ...keys).split("\n")[0];
  const exact = value ? lines.findIndex((line, index) => index >= at && line.includes(value)) : -1;
  return (exact < 0 ? at : exact) + 1;
}

const NAME: KeyPath = ["metadata", "name"];

export function placeOf(object: Manifest, keys = NAME): Place {
  const { origin, written, body } = object;
  const { path, document, inputs } = origin;
  const place = { path, document, inputs, keys: origin.keys.length > 0 ? [...origin.keys, ...keys] : keys };
  if (written === undefined) return place;
  if (typeof written === "string") {
    const line = templateLine(written, object, keys);
    const value = keys[0] === "metadata" ? "" : textAt(body, ...keys);
    return written.includes(value.split("\n")[0] ?? "")
      ? { ...place, line }
      : { ...place, line, built: value };
  }
  const isName = keys[0] === "metadata" && Object.keys(written).length > 0;
  const untraced = !isName && canonical(valueAt(written, ...keys)) !== canonical(valueAt(body, ...keys));
  return { ...place, untraced, built: untraced ? textAt(body, ...keys) : undefined };
}
