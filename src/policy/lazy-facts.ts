import { isRecord } from "../model/values.js";

/** All the values that an enumerated fact can have. */
export class Choices {
  constructor(
    /** As a rule's author knows it, such as `tool.class`. */
    readonly fact: string,
    readonly values: readonly string[],
  ) {}
}

/** The field names that a rule may use. Null stands for a value that is not checked. */
export interface Shape {
  readonly [field: string]: Shape | Choices | null;
}

/** How one fact is worked out, and what is known of its value (or of its items). */
type Field<Source> =
  | ((source: Source) => unknown)
  | { readonly of: (source: Source) => unknown; readonly shape: Shape | Choices };
export type Table<Source> = Readonly<Record<string, Field<Source>>>;

/** It does not compile while `of` can give a value that is not listed. */
export function enumerated<Source, Value extends string>(
  fact: string,
  values: readonly Value[],
  of: (source: Source) => NoInfer<Value>,
): Field<Source> {
  return { of, shape: new Choices(fact, values) };
}

export function shapeOf<Source>(table: Table<Source>): Shape {
  return Object.fromEntries(
    Object.entries(table).map(([name, field]) => [name, typeof field === "function" ? null : field.shape]),
  );
}

/** Works a fact out when a rule asks for it: inherited tools are costly, and few rules need them. */
export class Facts<Source = unknown> {
  constructor(
    private readonly table: Table<Source>,
    private readonly source: Source,
  ) {}

  has(name: string): boolean {
    return Object.hasOwn(this.table, name);
  }

  get(name: string): unknown {
    const field = this.has(name) ? this.table[name] : undefined;
    return typeof field === "function" ? field(this.source) : field?.of(this.source);
  }
}

/** Facts as CEL takes them. `onRead` hears of each one that is asked for. */
export class FactMap extends Map<string, unknown> {
  constructor(
    private readonly facts: Pick<Facts, "has" | "get">,
    private readonly onRead?: (field: string) => void,
  ) {
    super();
  }

  override has(name: string): boolean {
    return this.facts.has(name);
  }

  override get(name: string): unknown {
    if (!super.has(name) && this.has(name)) {
      this.onRead?.(name);
      this.set(name, this.facts.get(name));
    }
    return super.get(name);
  }
}

/** JSON as CEL sees it in an admission policy: whole numbers are ints. */
export function celValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(celValue);
  if (isRecord(value)) return new Map(Object.entries(value).map(([key, item]) => [key, celValue(item)]));
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}
