import type { ValuesCatalogue } from "../catalogue/chart.js";
import { namesTuning } from "../catalogue/settings.js";
import { withUniqueItems } from "../cluster/settings/settings.js";
import { below, holdsVariables, settingsIn, TOP, type Walk } from "../cluster/settings/walk.js";
import type { ChartRelease } from "../deploy/deployment.js";
import { mergeValues, placeOfValue } from "../deploy/values.js";
import { memoize } from "../model/collections.js";
import type { ChartValues } from "../model/inventory.js";
import { fileLine } from "../model/problem.js";
import type { DependencySetting } from "../model/setting.js";
import { asText, isRecord, recordAt, textAt, valueAt, type Fields } from "../model/values.js";
import { postRendererSettings } from "./post-renderers.js";

/** What a version of kagent's chart makes of its values, besides what the catalogue says. */
export interface ValuesReading {
  readonly catalogue: ValuesCatalogue;
  readonly values: Fields;
  /** The keys of the agents and servers that are switched off. */
  readonly off: readonly string[];
  /** Whether we know all the top-level keys that this version reads. */
  readonly isKnown: boolean;
}

const anyOf = memoize((patterns: readonly string[]) => new RegExp(`^(?:${patterns.join("|")})(?:$|[.[])`));

/** Only a version, a variable that tunes, and a pod's label or annotation are ever routine here. */
function strictly(each: DependencySetting): DependencySetting {
  const isOfPod = /(^|\.)(pod(Annotations|Labels)|labels)\.|^(\w+\.)?annotations\./.test(each.item);
  const routine = each.sort === "variable" ? namesTuning(each.item) : each.sort === "version" || isOfPod;
  return { ...each, routine: routine && each.routine };
}

function ignoredKeys({ keys, innerKeys }: ValuesCatalogue, values: Fields): string[] {
  return Object.keys(values).flatMap((key) => {
    if (!anyOf(keys).test(key)) return [key];
    const read = innerKeys[key];
    const unread = read
      ? Object.keys(recordAt(values, key)).filter((inner) => /^\w+$/.test(inner) && !read.includes(inner))
      : [];
    return unread.map((inner) => `${key}.${inner}`);
  });
}

function readValues(release: ChartRelease, reading: ValuesReading): Omit<ChartValues, "defaults" | "moved"> {
  const { catalogue, isKnown } = reading;
  // To Helm, `a.b` is one key, which no chart reads. Here it would pass for a path.
  const values = Object.fromEntries(
    Object.entries(reading.values).filter(([key]) => !/[.[]|^postRenderers$/.test(key)),
  );
  const { defaults, switches, guards, restrictions, harmless, told } = catalogue;
  const merged = mergeValues(defaults, values);
  const off = [...switches, ...guards].filter(
    (part) => valueAt(merged, ...part.split("."), "enabled") === false,
  );
  const plain: Walk = { kind: "", place: (path) => placeOfValue(release, path) };
  const walk: Walk = {
    ...plain,
    special(value, position) {
      const { path, key } = position;
      if (value === "" || anyOf(harmless).test(path) || anyOf(told).test(path)) return [];
      // What a part is given while it is off counts when it is switched on.
      if (reading.off.includes(path)) return [];
      if (off.includes(path)) return settingsIn(plain, false, below(position, "enabled"));
      if (anyOf(restrictions).test(`${path}=${asText(value)}`))
        return settingsIn(plain, value, position).map((each) => ({ ...each, effect: "restricts" }));
      // A variable's item is its bare name, so the key that holds it tells it from its namesakes.
      return holdsVariables(key, value)
        ? settingsIn(plain, value, position).map((each) => ({ ...each, container: position.item }))
        : undefined;
    },
  };
  const settings = [...settingsIn(walk, merged, TOP).map(strictly), ...postRendererSettings(release)];
  return {
    settings: withUniqueItems(settings),
    off: [...off, ...reading.off],
    ignored: isKnown ? ignoredKeys(catalogue, values) : [],
    guards: guards.map((part) => `${part}.enabled`),
  };
}

const defaultsOf = memoize((catalogue: ValuesCatalogue) => {
  const release = { name: "", namespace: "", version: "", versionAt: fileLine(""), values: [] };
  return readValues(release, { catalogue, values: {}, off: [], isKnown: true }).settings;
});

/** Those of an assumed release. Nobody wrote any, and a first installation is compared with its own defaults. */
export const NO_VALUES: ChartValues = {
  settings: [],
  off: [],
  ignored: [],
  guards: [],
  defaults: [],
  moved: {},
};

/** The values that are not known to be harmless and that no other row tells of. Defaults count as written. */
export function chartValues(release: ChartRelease, reading: ValuesReading): ChartValues {
  const { catalogue } = reading;
  return { ...readValues(release, reading), defaults: defaultsOf(catalogue), moved: catalogue.moved };
}

/** Where an image of the chart comes from, whatever its tag. Empty when that is the chart's own repository. */
export function imageSource({ registries, images }: ValuesCatalogue, item: string, written: unknown): string {
  const [own, text] = [images[item], asText(written)];
  if (item === "tag") return "";
  if (!own) return registries.includes(text) ? "" : text;
  if (written && !isRecord(written)) return text;
  const registry = textAt(written, "registry") || (own.registry ?? "");
  const name = [
    !own.registry && registries.includes(registry) ? "" : registry,
    textAt(written, "repository") || own.repository,
  ];
  const plainly = (parts: readonly (string | undefined)[]): string =>
    parts
      .filter(Boolean)
      .join("/")
      .replace(/^docker\.io\//, "");
  return plainly(name) === plainly([own.registry, own.repository]) ? "" : plainly(name);
}
