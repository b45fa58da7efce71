import * as z from "zod";
import { lazy } from "../model/collections.js";
import { readData } from "./data.js";

const Names = z.array(z.string());

const ChartAgent = z.strictObject({
  valuesKey: z.string().optional(),
  tools: z.record(z.string(), Names),
  subAgents: Names.default([]),
  earlier: z.strictObject({ through: z.string(), tool: z.string(), was: Names }).optional(),
});
export type ChartAgent = z.infer<typeof ChartAgent>;

const ValuesCatalogue = z.strictObject({
  keys: Names,
  harmless: Names,
  told: Names,
  switches: Names,
  guards: Names,
  restrictions: Names,
  registries: Names,
  images: z.record(z.string(), z.strictObject({ registry: z.string().optional(), repository: z.string() })),
  defaults: z.record(z.string(), z.unknown()),
});
export type ValuesCatalogue = z.infer<typeof ValuesCatalogue>;

const Chart = z.strictObject({
  /** Oldest first. */
  versions: Names,
  promptKeys: Names,
  providers: z.record(z.string(), z.record(z.string(), z.unknown())),
  agents: z.record(z.string(), ChartAgent),
  values: ValuesCatalogue,
});

export const chartCatalogue = lazy(() => Chart.parse(readData("catalogue/chart")));
