import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";

const RULES_FOLDER = new URL("../../rules/", import.meta.url);

/** A YAML file under rules/, by its path without the extension. */
export function readData(name: string): unknown {
  return parse(readFileSync(new URL(`${name}.yaml`, RULES_FOLDER), "utf8"));
}

export function ruleIds(): string[] {
  return readdirSync(RULES_FOLDER)
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => file.slice(0, -".yaml".length))
    .sort();
}
