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

const Chart = z.strictObject({
  /** Oldest first. */
  versions: Names,
  promptKeys: Names,
  providers: z.record(z.string(), z.record(z.string(), z.unknown())),
  agents: z.record(z.string(), ChartAgent),
});

export const chartCatalogue = lazy(() => Chart.parse(readData("catalogue/chart")));
