import { manifestOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import { uniqueBy } from "../../model/collections.js";
import { enforceLimit } from "../../model/limits.js";
import type { Manifest } from "../../model/manifest.js";
import { asText, isRecord, listAt, recordAt, textAt, valueAt, type Fields } from "../../model/values.js";
import { embeddedIn, type Embedded } from "./find.js";

/** What one object, or file of values, carries. */
export interface Carried {
  readonly objects: readonly Manifest[];
  /** What is templated past reading. */
  readonly unclear: readonly Embedded[];
}

const INPUT = /<<-? *inputs((?:\.\w+)+) *(\| *(?:quote|int|bool) *)?-?>>/g;
const RELEASE_NAMESPACE = /\{\{-? *\$?\.Release\.Namespace *-?\}\}/g;

function mapTexts(value: unknown, edit: (text: string) => unknown): unknown {
  if (typeof value === "string") return edit(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, edit));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, mapTexts(child, edit)]));
}

/** A ResourceSet fills its inputs into YAML text, so one that could end a scalar is left unread. */
function withInput(text: string, input: unknown, isYaml: boolean): unknown {
  let typed: unknown;
  const filled = text.replace(INPUT, (all, path: string, filter: string | undefined) => {
    const value = valueAt(input, ...path.split(".").slice(1));
    const plain = asText(value);
    if (isYaml && filter?.includes("quote") && plain) return JSON.stringify(plain);
    if (!/^[\w./@=+ -]+(:[\w./@=+-]+)*$/.test(plain)) return all;
    if (all === text && !filter?.includes("quote")) typed = parseYaml(plain).documents[0]?.value;
    return plain;
  });
  return typed ?? filled;
}

/** The objects in a piece. Text may be manifests, or values that hold some. */
function bodiesOf(value: unknown): Fields[] | undefined {
  if (typeof value !== "string") return [recordAt(value)];
  const { documents, problems } = parseYaml(value);
  if (problems.length > 0 || documents.some((each) => typeof each.value === "string")) return undefined;
  const inner = embeddedIn(documents.map((each) => each.value)).map((each) => bodiesOf(each.value));
  return inner.includes(undefined) ? undefined : inner.flatMap((bodies) => bodies ?? []);
}

export function carriedBy(carrier: Manifest, namespace: string): Carried {
  const { kind, body, origin, written, substituted } = carrier;
  const pieces = embeddedIn(body);
  const isSet = kind === "ResourceSet";
  const listed = isSet ? listAt(body, "spec", "inputs") : [];
  const inputs = listed.length > 0 ? listed : [{}];
  enforceLimit("object count", pieces.length * inputs.length, origin.path);
  // These make objects from what only the cluster knows.
  const isOpen = kind === "Composition" || (isSet && listAt(body, "spec", "inputsFrom").length > 0);
  const unclear = new Set(isOpen ? pieces : []);
  const objects = pieces.flatMap((piece) =>
    inputs.flatMap((input) => {
      const value = mapTexts(piece.value, (text) =>
        isSet
          ? withInput(text, input, typeof piece.value === "string")
          : text.replace(RELEASE_NAMESPACE, () => namespace),
      );
      const bodies = (isSet ? /<<.*>>/ : /\{\{/).test(JSON.stringify(value)) ? undefined : bodiesOf(value);
      if (!bodies?.every((each) => textAt(each, "metadata", "name"))) {
        unclear.add(piece);
        return [];
      }
      return bodies.map((each): Manifest => {
        const object = manifestOf(each, { ...origin, keys: [...origin.keys, ...piece.keys] });
        const source = isRecord(written) ? recordAt(written, ...piece.keys) : written;
        return {
          ...object,
          namespace: object.namespace || namespace,
          substituted,
          written: typeof piece.value === "string" ? undefined : source,
        };
      });
    }),
  );
  return {
    objects: uniqueBy(objects, (each) => [each.group, each.kind, each.namespace, each.name].join("/")),
    unclear: [...unclear],
  };
}
