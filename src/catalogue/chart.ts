import * as z from "zod";
import { lazy } from "../model/collections.js";
import { readCatalogue } from "./read.js";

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
  innerKeys: z.record(z.string(), Names).default({}),
  harmless: Names,
  told: Names,
  switches: Names,
  guards: Names,
  restrictions: Names,
  registries: Names,
  images: z.record(z.string(), z.strictObject({ registry: z.string().optional(), repository: z.string() })),
  defaults: z.record(z.string(), z.unknown()),
  /** From a key of the other generation to the one that does its job here. */
  moved: z.record(z.string(), z.string()),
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

export const chartCatalogue = lazy(() => readCatalogue("chart", Chart));

const V1Chart = Chart.pick({ versions: true, providers: true, values: true });

export const v1ChartCatalogue = lazy(() => readCatalogue("chart-1", V1Chart));
