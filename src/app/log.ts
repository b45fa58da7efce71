import { redact } from "../model/secrets.js";

/** The stack alone: an Octokit error also carries its whole request. */
export function logFields(error: unknown): { error: string } {
  return { error: redact((error instanceof Error ? error.stack : undefined) ?? String(error)) };
}
