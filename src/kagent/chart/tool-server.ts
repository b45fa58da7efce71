import { builtInTools } from "../../catalogue/built-in-tools.js";
import type { Generation } from "../../model/inventory.js";
import { textsAt } from "../../model/values.js";
import { spanOf } from "./behaviour.js";
import type { Shaped } from "./release.js";

/** Older charts ignore the values that narrow the tool server. */
export function toolServerValues(shaped: Shaped): unknown {
  return spanOf(shaped, "tool-server-values") ? shaped.values["kagent-tools"] : undefined;
}

/** What the tool server of a chart of that generation serves with these values. */
export function servedTools(shaped: Shaped, generation: Generation): string[] {
  const values = toolServerValues(shaped);
  const args = textsAt(values, "tools", "args").flatMap((arg) => arg.split("="));
  const flag = args.lastIndexOf("--read-only");
  const readOnly = flag >= 0 && !/^(false|f|0)$/i.test(args[flag + 1] ?? "");
  const fromArgs = args.flatMap((arg, index) => (args[index - 1] === "--tools" ? arg.split(",") : []));
  const groups = [...textsAt(values, "tools", "enabledTools"), ...fromArgs];
  return [...builtInTools()]
    .filter(
      ([, tool]) =>
        (generation === 1 || !tool.addedInV1) &&
        (groups.length === 0 || groups.includes(tool.group)) &&
        (!readOnly || tool.servedWhenReadOnly),
    )
    .map(([name]) => name);
}
