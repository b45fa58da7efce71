import { chartCatalogue } from "../../../catalogue/chart.js";
import { pitfallCatalogue } from "../../../catalogue/pitfalls.js";
import type { PitfallCause } from "../../../model/causes/pitfalls.js";
import type { KeyPath } from "../../../model/location.js";
import type { Problem } from "../../../model/problem.js";
import { recordAt, textAt, valueAt } from "../../../model/values.js";
import { isWithin, spanOf } from "../../chart/behaviour.js";
import { chosenProvider } from "../../chart/objects.js";
import { enableKeys, isEnabled, type Shaped } from "../../chart/release.js";
import { chartAgentKeys } from "../chart/agents.js";
import { keysMatching, valueProblem } from "./value-paths.js";

function ignored(shaped: Shaped, keys: KeyPath, cause: PitfallCause): Problem {
  return valueProblem(shaped, "chart-value-ignored", keys, cause);
}

/** A switch where another release has it. One that says what holds anyway misleads nobody. */
function misplacedSwitches(shaped: Shaped): Problem[] {
  const servers = ["grafana-mcp", ...(spanOf(shaped, "querydoc") ? ["querydoc"] : [])];
  const parts = [
    ...chartAgentKeys().map((part) => ["agents", part] as const),
    ...servers.map((part) => ["tools", part] as const),
  ];
  return parts.flatMap(([group, part]) => {
    const read = enableKeys(shaped, group, part);
    const keys = read[0] === group ? [part, "enabled"] : [group, part, "enabled"];
    const isOn = isEnabled(shaped, read);
    if (valueAt(shaped.values, ...keys) !== !isOn) return [];
    return [
      ignored(shaped, keys, {
        type: "switch-ignored",
        written: keys.join("."),
        read: read.join("."),
        part,
        isOn,
      }),
    ];
  });
}

/** Maps whose keys are the user's own, and the values of charts that we do not know. */
const FREE_FORM =
  /(labels|annotations|selector|headers|data|env|options|limits|requests|config)$|^(extra|global$|oauth2-proxy$|substrate)/i;
const DOTTED = /^[\w-]+(\.[\w-]+|\[\d+\])+$/;

function dottedKeys(value: unknown, above: KeyPath): KeyPath[] {
  return Object.entries(recordAt(value)).flatMap(([key, inner]) => {
    if (DOTTED.test(key)) return [[...above, key]];
    return FREE_FORM.test(key) ? [] : dottedKeys(inner, [...above, key]);
  });
}

function dottedPaths(shaped: Shaped): Problem[] {
  const ofChart = new RegExp(`^(agents|tools|${chartCatalogue().values.keys.join("|")})[.[]`);
  // A provider that the values add may be named after its model, as in `gpt-4.1`.
  const isProvider = (keys: KeyPath): boolean => textAt(shaped.values, ...keys, "provider") !== "";
  const own = dottedKeys(shaped.values, [])
    .filter((keys) => ofChart.test(keys.join(".")) && !(keys.length === 2 && isProvider(keys)))
    .map((keys) => ignored(shaped, keys, { type: "dotted-key", key: String(keys.at(-1)) }));
  const ofUmbrella = (shaped.release.dottedKeys ?? []).map((at): Problem => {
    const key = String(at.keys.at(-1));
    return { rule: "chart-value-ignored", subject: null, key, cause: { type: "dotted-key", key }, at };
  });
  return [...own, ...ofUmbrella];
}

function endpointsOutsideConfig(shaped: Shaped): Problem[] {
  const provider = chosenProvider(shaped);
  const entry = recordAt(shaped.values, "providers", provider);
  return pitfallCatalogue()
    .endpointValues.filter((key) => textAt(entry, key) && textAt(entry, key) !== textAt(entry, "config", key))
    .map((key) =>
      ignored(shaped, ["providers", provider, key], { type: "endpoint-outside-config", provider, key }),
    );
}

/** Values that the chart renders without a word, and without effect. */
export function ignoredValues(shaped: Shaped): Problem[] {
  const listed = pitfallCatalogue()
    .ignoredValues.filter((row) => isWithin(shaped.version, row))
    .flatMap(({ path, before }) =>
      keysMatching(shaped.values, path)
        .filter((keys) => valueAt(shaped.values, ...keys) !== undefined)
        .map((keys) =>
          ignored(shaped, keys, { type: "value-not-read", path: keys.join("."), fixedIn: before }),
        ),
    );
  return [...misplacedSwitches(shaped), ...dottedPaths(shaped), ...endpointsOutsideConfig(shaped), ...listed];
}
