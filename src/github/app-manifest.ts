import { readFileSync } from "node:fs";
import { parse } from "yaml";

export const WEBHOOK_PATH = "/api/github/webhooks";

export interface AppManifest {
  readonly name: string;
  readonly url: string;
  readonly hook_attributes: { readonly url: string };
  readonly default_permissions: Readonly<Record<string, string>>;
  readonly default_events: readonly string[];
}

export function readAppManifest(): AppManifest {
  return parse(readFileSync(new URL("../../app.yml", import.meta.url), "utf8")) as AppManifest;
}
