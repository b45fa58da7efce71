import type { KeyPath } from "../../../model/location.js";
import { asText, isRecord, childOf, type Fields } from "../../../model/values.js";

/** Text, and where it is written. */
export interface Named {
  readonly name: string;
  readonly keys: KeyPath;
}

/** What a reader did with an object, so that all the rest can be listed. */
export interface Trail {
  readonly consumed: KeyPath[];
  /** List items that have an identity, and whose order means nothing. */
  readonly labelled: Named[];
}

// The subject holds these, or the cluster writes them.
const NOT_FIELDS: readonly KeyPath[] = [
  ["kind"],
  ["status"],
  ...["name", "namespace", "creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"].map(
    (key) => ["metadata", key],
  ),
  ["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"],
];

export function newTrail(): Trail {
  return { consumed: NOT_FIELDS.slice(), labelled: [] };
}

/** Thousands of manifests have the same few key paths, which are then held once. */
class SharedPath {
  readonly #children = new Map<string | number, SharedPath>();

  constructor(readonly keys: KeyPath) {}

  at(key: string | number): SharedPath {
    let child = this.#children.get(key);
    if (!child) {
      child = new SharedPath([...this.keys, key]);
      this.#children.set(key, child);
    }
    return child;
  }
}

const ROOT = new SharedPath([]);
/** A manifest chooses the keys of its maps and the length of its lists, so those beyond this are not kept. */
const MOST_SHARED_ITEMS = 8;

/** A position in a manifest that records what is read. A value of the wrong type is not consumed. */
export class Cursor {
  constructor(
    readonly value: unknown,
    private readonly trail?: Trail,
    private readonly path = ROOT,
  ) {}

  get keys(): KeyPath {
    return this.path.keys;
  }

  get present(): boolean {
    return this.value !== undefined;
  }

  at(key: string | number, second?: string, third?: string): Cursor {
    const cursor = new Cursor(childOf(this.value, key), this.trail, this.path.at(key));
    return second === undefined ? cursor : cursor.at(second, third);
  }

  #unshared(key: string | number): Cursor {
    return new Cursor(childOf(this.value, key), this.trail, new SharedPath([...this.keys, key]));
  }

  /** The same position, where reading consumes nothing. */
  unrecorded(): Cursor {
    return new Cursor(this.value, undefined, this.path);
  }

  take(): unknown {
    if (this.present) this.trail?.consumed.push(this.keys);
    return this.value;
  }

  /** Consumes a value that says no more than leaving it out would. */
  defaultsTo(...values: readonly unknown[]): void {
    if (values.includes(this.value)) this.take();
  }

  /** The value as text, left for the field diff. */
  peek(): string {
    return asText(this.value);
  }

  text(): string {
    if (typeof this.value === "string") this.take();
    return this.peek();
  }

  named(): Named | undefined {
    const name = this.text();
    return name ? { name, keys: this.keys } : undefined;
  }

  /** Where it is switched on, if it is. */
  flag(): KeyPath | undefined {
    if (typeof this.value === "boolean") this.take();
    return this.value === true || this.value === "true" ? this.keys : undefined;
  }

  record(): Fields | undefined {
    return isRecord(this.value) ? (this.take() as Fields) : undefined;
  }

  /** A list of text. */
  names(): Named[] {
    if (typeof this.value === "string") return [{ name: this.value, keys: this.keys }];
    return this.items().map((item) => ({ name: item.text(), keys: item.keys }));
  }

  /** A map of text, as its values by key. */
  entries(): [string, Cursor][] {
    return isRecord(this.value) ? Object.keys(this.value).map((key) => [key, this.#unshared(key)]) : [];
  }

  items(label?: (item: Cursor) => string): Cursor[] {
    if (!Array.isArray(this.value)) return [];
    const items = this.value.map((_item, index) =>
      index < MOST_SHARED_ITEMS ? this.at(index) : this.#unshared(index),
    );
    if (label && this.trail)
      for (const item of items) this.trail.labelled.push({ name: label(item), keys: item.keys });
    return items;
  }
}

export const byName = (item: Cursor): string => item.at("name").peek();
