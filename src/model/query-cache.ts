/** Whether the answer to one look-up in one source differs from what it was. */
export type IsChanged = (source: object, key: string) => boolean;

/** For inputs that are all as they were. */
export const NOTHING_CHANGED: IsChanged = () => false;

class Result {
  value: unknown;
  /** A source and a key for each look-up, and each result that it used. */
  reads: (object | string)[] = [];
  /** It rests on more than the cache can watch, and so is worked out afresh each time. */
  isVolatile = false;
  checkedIn = 0;
  held = false;
}

type Tables = Map<unknown, Map<string, Result>>;

let checks = 0;

/** Whether a result read nothing that has changed. Each is looked at once. */
function validator(isChanged: IsChanged): (result: Result) => boolean {
  if (isChanged === NOTHING_CHANGED) return ({ isVolatile }) => !isVolatile;
  const check = (checks += 1);
  return function holds(result): boolean {
    if (result.checkedIn === check) return result.held;
    const { reads } = result;
    let held = !result.isVolatile;
    for (let at = 0; held && at < reads.length; at += 1) {
      const read = reads[at] as object;
      held = read instanceof Result ? holds(read) : !isChanged(read, reads[++at] as string);
    }
    result.checkedIn = check;
    return (result.held = held);
  };
}

/** Remembered results, each with what it read. This record alone says what a change reaches. */
export class QueryCache {
  #tables: Tables = new Map();
  #lender?: { readonly cache: QueryCache; readonly holds: (result: Result) => boolean };
  #current?: Result;

  read(source: object, key: string): void {
    this.#current?.reads.push(source, key);
  }

  readVolatile(): void {
    if (this.#current) this.#current.isVolatile = true;
  }

  /** `compute` may depend on nothing but its key, look-ups that report to `read`, and other results. */
  remember<Context, Value>(
    name: unknown,
    key: string,
    compute: (context: Context, key: string) => Value,
    context: Context,
  ): Value {
    const result = this.#known(name, key) ?? this.#compute(name, key, compute, context);
    this.#current?.reads.push(result);
    if (result.isVolatile) this.readVolatile();
    return result.value as Value;
  }

  /** From now on, uses the other's results where they still hold, including those that it works out later. */
  borrow(lender: QueryCache, isChanged: IsChanged): void {
    this.#lender = { cache: lender, holds: validator(isChanged) };
  }

  /** Takes over the results that still hold. The earlier cache must not be used again. */
  inherit(earlier: QueryCache, isChanged: IsChanged): void {
    const holds = validator(isChanged);
    this.#tables = earlier.#tables;
    for (const table of this.#tables.values())
      table.forEach((result, key) => holds(result) || table.delete(key));
  }

  #known(name: unknown, key: string): Result | undefined {
    const own = this.#tables.get(name)?.get(key);
    if (own || !this.#lender) return own;
    const lent = this.#lender.cache.#known(name, key);
    return lent && this.#lender.holds(lent) ? lent : undefined;
  }

  #compute<Context>(
    name: unknown,
    key: string,
    compute: (context: Context, key: string) => unknown,
    context: Context,
  ): Result {
    const outer = this.#current;
    const result = new Result();
    this.#current = result;
    try {
      result.value = compute(context, key);
    } finally {
      this.#current = outer;
    }
    // An array that has grown has room to spare, and there are several for each object.
    result.reads = result.reads.slice();
    const table = this.#tables.get(name);
    if (table) table.set(key, result);
    else this.#tables.set(name, new Map([[key, result]]));
    return result;
  }
}

/** The same function, remembered in the cache of its first argument. */
export function query<Context extends { readonly queries: QueryCache }, Value>(
  compute: (context: Context, key: string) => Value,
): (context: Context, key?: string) => Value {
  return (context, key = "") => context.queries.remember(compute, key, compute, context);
}
