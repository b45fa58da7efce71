import type * as z from "zod";
import { readData } from "./data.js";

/** A file of rules/catalogue. It is parsed once, so compiling a parser for its schema would only cost time. */
export function readCatalogue<Data>(name: string, schema: z.ZodType<Data>): Data {
  return schema.parse(readData(`catalogue/${name}`), { jitless: true });
}
