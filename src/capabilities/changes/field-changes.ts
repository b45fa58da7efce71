import { create } from "jsondiffpatch";
import { stringify } from "yaml";
import type { ClusterObject } from "../../kagent/cluster.js";
import { unreadFields } from "../../kagent/v0/read/unread.js";
import { placeOf } from "../../manifests/manifest.js";
import { canonical } from "../../model/hash.js";
import type { KeyPath } from "../../model/location.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { masked } from "../../model/secrets.js";
import { asText, isRecord, textAt, valueAt } from "../../model/values.js";
import { notAnalysed, title, type Difference, type Pair } from "./difference.js";
import { textDiff } from "../../model/text-diff.js";

const differ = create({ objectHash: canonical, arrays: { detectMove: false } });

/** The paths of the leaves that differ. A list is one leaf. */
function changedPaths(before: unknown, after: unknown, path: readonly string[] = []): (readonly string[])[] {
  if (![before, after].every((side) => side === undefined || isRecord(side))) return [path];
  const delta = differ.diff(before ?? {}, after ?? {}) ?? {};
  return Object.keys(delta).flatMap((key) =>
    changedPaths(valueAt(before, key), valueAt(after, key), [...path, key]),
  );
}

function fieldName(path: readonly string[]): string {
  return path.map((key, index) => (index === 0 || key.startsWith("[") ? key : `.${key}`)).join("");
}

function show(value: unknown, keys: KeyPath): Prose {
  if (value === undefined) return "";
  const safe = masked(value, keys);
  return code(typeof safe === "object" ? JSON.stringify(safe) : asText(safe));
}

/** Every changed field that no reader consumed. `refused` are the base's fields that the API server would refuse. */
export function fieldChanges(
  before: ClusterObject,
  after: ClusterObject,
  refused: () => readonly KeyPath[],
): Difference[] {
  if (before.body === after.body) return [];
  const [old, now] = [unreadFields(before), unreadFields(after)];
  return changedPaths(old.fields, now.fields).map((path) => {
    const [was, is] = [valueAt(old.fields, ...path), valueAt(now.fields, ...path)];
    const [oldKeys, newKeys] = [old.keysOf(path), now.keysOf(path)];
    const [item, shownBefore, shownAfter] = [fieldName(path), show(was, oldKeys), show(is, newKeys)];
    const edit =
      is === undefined
        ? `no longer sets ${code(item)}`
        : was === undefined
          ? `sets ${code(item)} to ${shownAfter}`
          : `changes ${code(item)} from ${shownBefore} to ${shownAfter}`;
    return {
      kind: "field-changed",
      subject: after.subject,
      item,
      direction: "neutral",
      summary: `${title(after.subject)} ${edit}.`,
      what: code(item),
      before: shownBefore,
      after: shownAfter,
      ...(is === undefined
        ? { at: placeOf(before, oldKeys), side: "base" }
        : { at: placeOf(after, newKeys), side: "head" }),
      traits: {
        wasInvalid:
          is === undefined && refused().some((keys) => keys.every((key, index) => oldKeys[index] === key)),
      },
      content: is,
    };
  });
}

/** For a kagent kind or version that we cannot read. */
export function unreadableChange({ before, after }: Pair): Difference[] {
  const [old, now] = [before ? unreadFields(before).fields : {}, unreadFields(after)];
  const paths = changedPaths(old, now.fields);
  if (paths.length === 0) return [];
  const type = code(`${textAt(after.body, "apiVersion")} ${after.kind}`);
  const edit = before ? `changes ${codeList(paths.map(fieldName), 3)}` : "is new";
  const why = `${code(after.name)} ${edit}, and ${type} is not a type whose effect we can work out.`;
  const asYaml = (fields: object): string =>
    Object.keys(fields).length > 0 ? stringify(masked(fields)) : "";
  const at = before ? placeOf(after, now.keysOf(paths[0] ?? [])) : placeOf(after);
  return [
    {
      ...notAnalysed(after.subject, after.kind, why, at, now.fields),
      diff: textDiff(asYaml(old), asYaml(now.fields)),
    },
  ];
}
