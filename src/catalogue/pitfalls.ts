import * as z from "zod";
import { lazy } from "../model/collections.js";
import { readCatalogue } from "./read.js";

const Span = z.strictObject({ from: z.string().optional(), before: z.string().optional() });
export type Span = z.infer<typeof Span>;

const Behaviour = z.enum([
  "go-runtime",
  "go-by-default",
  "python-needs-tool-names",
  "python-looks-up-braces",
  "go-ignores-allowed-headers",
  "token-propagation-incomplete",
  "go-drops-prompt",
  "privileged-despite-opt-out",
  "database-values",
  "rbac-needs-own-namespace",
  "agent-switches-at-top",
  "server-switches-at-top",
  "chart-agent-memory",
  "chart-agent-env",
  "chart-agent-null-deployment",
  "built-in-prompts",
  "tool-server-values",
  "extra-objects",
  "known-value-keys",
  "querydoc",
  "tool-service-ignores-release",
]);
/** Something that only some releases of kagent do. */
export type Behaviour = z.infer<typeof Behaviour>;

const Pitfalls = z.strictObject({
  releases: z.record(Behaviour, z.array(Span)),
  removedValues: z.array(z.strictObject({ path: z.string(), from: z.string(), use: z.string() })),
  ignoredValues: z.array(Span.extend({ path: z.string() })),
  faultyAgent: z.strictObject({ name: z.string(), valuesKey: z.string() }),
  promptlessProviders: z.array(z.string()),
  endpointValues: z.array(z.string()),
  expiringTokens: z.array(z.string()),
});

export const pitfallCatalogue = lazy(() => readCatalogue("pitfalls", Pitfalls));
