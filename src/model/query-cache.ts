/** Stands for every input: what depends on it is lost by any change. */
export const EVERYTHING = "*";

/** A result that read more than this is taken to depend on everything, which bounds what dense graphs cost. */
const MOST_READS = 100;

interface Result {
  readonly value: unknown;
  readonly reads: readonly string[];
}

type Table = Map<string, Result>;

function holds({ reads }: Result, changed: ReadonlySet<string>): boolean {
  return changed.size === 0 || !reads.some((input) => input === EVERYTHING || changed.has(input));
}

/**
 * Remembered results, each with the inputs that it read, directly or through other results.
 * After some inputs change, the results that read none of them still hold.
 */
export class QueryCache {
  #tables = new Map<string, Table>();
  #borrowed: ((name: string, key: string) => Result | undefined) | undefined;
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
    let result = table.get(key) ?? this.#borrowed?.(name, key);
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

  /** From now on, uses the other's results where they still hold, including those that it works out later. */
  borrow(lender: QueryCache, changed: ReadonlySet<string>): void {
    this.#borrowed = (name, key) => {
      const result = lender.#table(name).get(key);
      return result && holds(result, changed) ? result : undefined;
    };
  }

  /** Takes over the results that still hold, so that the earlier queries can be dropped. */
  inherit(earlier: QueryCache, changed: ReadonlySet<string>): void {
    const holding = (results: Table): Table =>
      new Map([...results].filter(([, result]) => holds(result, changed)));
    this.#tables =
      changed.size === 0
        ? earlier.#tables
        : new Map([...earlier.#tables].map(([name, results]) => [name, holding(results)]));
  }

  #table(name: string): Table {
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
