import { lazy, unique } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import { isRecord } from "../model/values.js";
import type { Built } from "./built.js";
import type { ChartRelease, Key } from "./deployment.js";
import type { Workspace } from "./workspace.js";

/** What is known of a tree beyond its written objects. */
export interface Known {
  readonly objects: readonly Manifest[];
  /** The names and values of the wanted chart's releases. */
  readonly values: readonly unknown[];
  /** What went into builds whose output is unknown. */
  readonly texts: readonly string[];
  /** Whether any source at all may be needed. */
  readonly isOpen?: boolean;
}

/** All that objects of ours may depend on. It goes by names alone, so that it can be asked before anything is built. */
export interface Reach {
  has(object: Manifest): boolean;
  /** Whether an object or a release of this name is needed. With `renamed`, a part of a needed name will do. */
  needs(name: string, renamed?: boolean): boolean;
  /** Whether a needed name, host or label can be put together from the words of some text. */
  isSpeltBy(text: string): boolean;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** Templates and prefixes join words, so text can give any name whose words it has. */
function speller(texts: readonly string[]): (name: string) => boolean {
  const words = new Set(texts.flatMap(wordsOf));
  return (name) => {
    const parts = words.size > 0 ? wordsOf(name) : [];
    return parts.length > 0 && parts.every((word) => words.has(word));
  };
}

const idOf = ({ type, name }: Key): string => `${type} ${name}`;

export function givenTo({ name, values }: ChartRelease): unknown[] {
  return [name, ...values.map((each) => each.values)];
}

export function knownFrom(units: readonly Built[], texts: readonly string[] = []): Known {
  return {
    objects: units.flatMap(({ objects }) => objects),
    values: units.flatMap(({ releases }) => releases.flatMap(givenTo)),
    texts,
  };
}

export function joinKnown(...parts: readonly Known[]): Known {
  return {
    objects: parts.flatMap(({ objects }) => objects),
    values: parts.flatMap(({ values }) => values),
    texts: parts.flatMap(({ texts }) => texts),
  };
}

export function reachOf({ kinds, settings }: Workspace, { objects, values, texts }: Known): Reach {
  const isSpelt = speller(texts);
  const needed = new Map<string, Key>();
  const need = (keys: readonly Key[]): void => {
    for (const key of keys) needed.set(idOf(key), key);
  };
  // A variable may stand for any name.
  const isOpen = (key: Key): boolean => /^\$\{[^}]*\}$/.test(key.name) || isSpelt(key.name);
  const waiting = new Map<string, Manifest[]>();
  const reached = new Set<Manifest>();
  function add(object: Manifest): void {
    if (!reached.has(object)) need(kinds.needsOf(object));
    reached.add(object);
  }
  need([{ type: "namespace", name: settings.kagent.namespace }, ...values.flatMap(kinds.needsOfValues)]);
  for (const object of new Set(objects)) {
    const offers = kinds.offersOf(object);
    if (offers === "always" || offers.some(isOpen)) add(object);
    else
      for (const id of offers.map(idOf)) {
        const others = waiting.get(id);
        if (others) others.push(object);
        else waiting.set(id, [object]);
      }
  }
  for (const id of needed.keys()) waiting.get(id)?.forEach(add);

  const sought = unique(
    [...needed.values()]
      .filter(
        ({ type, name }) =>
          ["name", "label", "host"].includes(type) && !/^(\*|default$|true$|\d+(\.\d+)?$)/.test(name),
      )
      .map(({ name }) => name),
  );
  const allNames = lazy(() => [...needed.values()].map(({ name }) => name).join(" "));
  const isNeeded = (key: Key): boolean => needed.has(idOf(key)) || isOpen(key);
  return {
    has(object) {
      if (reached.has(object)) return true;
      const offers = kinds.offersOf(object);
      return offers === "always" || offers.some(isNeeded);
    },
    needs: (name, renamed) =>
      name !== "" &&
      ((["name", "word", "maker"] as const).some((type) => isNeeded({ type, name })) ||
        (renamed === true && allNames().includes(name))),
    isSpeltBy: (text) => sought.some(speller([text])),
  };
}

/** The text of all that some data holds, without its keys, which name nothing. Its strings may be YAML in turn. */
export function valuesIn(data: unknown): string {
  if (typeof data === "string") return data.replace(/^[ \t-]*[\w./-]+:(?=\s|$)/gm, "");
  return Array.isArray(data) || isRecord(data) ? Object.values(data).map(valuesIn).join("\n") : "";
}
