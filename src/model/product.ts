import { createRequire } from "node:module";

export const PRODUCT = createRequire(import.meta.url)("../../package.json") as Record<
  "name" | "version" | "description",
  string
>;
