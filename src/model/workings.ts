/** Stands for every input: what depends on it is lost by any change. */
export const EVERYTHING = "*";

/** A result that read more than this is taken to depend on everything, which bounds what dense graphs cost. */
const MOST_READS = 100;

interface Result {
  readonly value: unknown;
  readonly reads: readonly string[];
}

/**
 * Remembered results, each with the inputs that it read, directly or through other results.
 * After some inputs change, the results that read none of them still hold.
 */
export class Workings {
  readonly #tables = new Map<string, Map<string, Result>>();
  /** What the result that is being worked out has read so far. */
  #reads: string[] | undefined;

  read(input: string): void {
    const reads = this.#reads;
    if (!reads || reads[0] === EVERYTHING || reads.includes(input)) return;
    if (input !== EVERYTHING && reads.length < MOST_READS) reads.push(input);
    else reads.splice(0, reads.length, EVERYTHING);
  }

  /** `compute` may depend on nothing but its key, inputs that report to `read`, and other results. */
  remember<Value>(name: string, key: string, compute: (key: string) => Value): Value {
    const table = this.#table(name);
    let result = table.get(key);
    if (!result) table.set(key, (result = this.#record(compute, key)));
    if (this.#reads) for (const input of result.reads) this.read(input);
    return result.value as Value;
  }

  memoize<Value>(name: string, compute: (key: string) => Value): (key: string) => Value {
    return (key) => this.remember(name, key, compute);
  }

  lazy<Value>(name: string, compute: () => Value): () => Value {
    return () => this.remember(name, "", compute);
  }

  /** For what the caller checks by itself. */
  unrecorded<Value>(compute: () => Value): Value {
    return this.#record(compute, "").value as Value;
  }

  /** Takes over the results that still hold. */
  inherit(earlier: Workings, changed: ReadonlySet<string>): void {
    const isChanged = (input: string): boolean => input === EVERYTHING || changed.has(input);
    for (const [name, results] of earlier.#tables) {
      const table = this.#table(name);
      results.forEach((result, key) => {
        if (changed.size === 0 || !result.reads.some(isChanged)) table.set(key, result);
      });
    }
  }

  #table(name: string): Map<string, Result> {
    let table = this.#tables.get(name);
    if (!table) this.#tables.set(name, (table = new Map<string, Result>()));
    return table;
  }

  #record(compute: (key: string) => unknown, key: string): Result {
    const outer = this.#reads;
    const reads: string[] = (this.#reads = []);
    try {
      return { value: compute(key), reads };
    } finally {
      this.#reads = outer;
    }
  }
}
