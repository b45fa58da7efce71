import * as z from "zod";
import { lazy } from "../model/collections.js";
import { readCatalogue } from "./read.js";

/** By kind, then by field path: the first kagent release that has it. */
const Since = z.record(z.string(), z.record(z.string(), z.string()));

/** The paths under `values` end in `=VALUE`. */
const FieldHistory = z.strictObject({ fields: Since, values: Since });

export const fieldCatalogue = lazy(() => readCatalogue("fields", FieldHistory));
