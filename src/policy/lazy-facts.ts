import { isRecord } from "../model/values.js";

/** The field names that a rule may use. Null stands for a value whose fields are not checked. */
export interface Shape {
  readonly [field: string]: Shape | null;
}

/** How one fact is worked out, and the fields of its value (or of its items) if it has known ones. */
type Field<Source> =
  ((source: Source) => unknown) | { readonly of: (source: Source) => unknown; readonly fields: Shape };
export type Table<Source> = Readonly<Record<string, Field<Source>>>;

export function shapeOf<Source>(table: Table<Source>): Shape {
  return Object.fromEntries(
    Object.entries(table).map(([name, field]) => [name, typeof field === "function" ? null : field.fields]),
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
