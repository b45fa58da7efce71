import * as z from "zod";
import { inFormat } from "./schema-problem.js";

export const text = z.string().optional();
export const texts = z.array(z.string()).optional();
export const textMap = z.record(z.string(), z.string()).optional();
export const flag = z.boolean().optional();
export const integer = z.int().optional();
export const positive = z.int().min(1).optional();

/** What Go's `ParseRequestURI` takes: a scheme, or an absolute path. */
export const Uri = z
  .string()
  .refine((uri) => /^([a-z][a-z\d+.-]*:(?!\/\/[^/?]* )|\/)/i.test(uri), inFormat("uri"))
  .meta({ format: "uri" });

export const LocalReference = z.strictObject({ name: z.string().default("") });
