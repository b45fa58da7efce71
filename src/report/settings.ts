import { inlineYaml } from "../describe/settings.js";
import { code } from "../model/prose.js";
import type { SettingInForce } from "../model/setting-in-force.js";
import { inline, serialise, table, words } from "./nodes.js";
import { visible } from "./plain.js";

/** Longer lines would push every source out of sight. */
const WIDEST_ALIGNED = 70;

function origin({ sources, overruled }: SettingInForce): string {
  return `${sources.join(" + ") || "default"}${overruled ? ", overruled by the policy" : ""}`;
}

function valueOf({ value }: SettingInForce): string {
  return value === null ? "not set" : inlineYaml(value);
}

export function settingsText(settings: readonly SettingInForce[]): string {
  const rows = settings.map(
    (each) => [visible(`${each.key}: ${valueOf(each)}`), visible(origin(each))] as const,
  );
  const width = Math.max(...rows.map(([{ length }]) => (length > WIDEST_ALIGNED ? 0 : length)));
  return rows.map(([setting, source]) => `${setting.padEnd(width)}  # ${source}\n`).join("");
}

export function settingsMarkdown(settings: readonly SettingInForce[]): string {
  const rows = settings.map((each) => [
    inline(code(each.key)),
    [words(valueOf(each))],
    [words(origin(each))],
  ]);
  return serialise([table([["Key", "Value", "From"].map(inline), ...rows])]);
}
