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

/** A position in a manifest that records what is read. A value of the wrong type is not consumed. */
export class Cursor {
  constructor(
    readonly value: unknown,
    private readonly trail?: Trail,
    private readonly parent?: Cursor,
    private readonly key: string | number = "",
  ) {}

  /** Worked out on demand, since most positions that a reader visits are absent. */
  get keys(): KeyPath {
    let depth = 0;
    for (let above = this.parent; above; above = above.parent) depth += 1;
    return this.#fill(new Array<string | number>(depth), depth);
  }

  #fill(keys: (string | number)[], depth: number): KeyPath {
    if (!this.parent) return keys;
    keys[depth - 1] = this.key;
    return this.parent.#fill(keys, depth - 1);
  }

  get present(): boolean {
    return this.value !== undefined;
  }

  at(key: string | number, ...deeper: KeyPath): Cursor {
    let cursor = new Cursor(childOf(this.value, key), this.trail, this, key);
    for (const next of deeper) cursor = cursor.at(next);
    return cursor;
  }

  /** The same position, where reading consumes nothing. */
  unrecorded(): Cursor {
    return new Cursor(this.value, undefined, this.parent, this.key);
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
    return isRecord(this.value) ? Object.keys(this.value).map((key) => [key, this.at(key)]) : [];
  }

  items(label?: (item: Cursor) => string): Cursor[] {
    if (!Array.isArray(this.value)) return [];
    const items = this.value.map((_item, index) => this.at(index));
    if (label && this.trail)
      for (const item of items) this.trail.labelled.push({ name: label(item), keys: item.keys });
    return items;
  }
}

export const byName = (item: Cursor): string => item.at("name").peek();
