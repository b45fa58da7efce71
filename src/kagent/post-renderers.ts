import { isHarmlessPath } from "../catalogue/settings.js";
import { setting } from "../cluster/settings/values.js";
import { settingsIn, TOP, type Position, type Walk } from "../cluster/settings/walk.js";
import type { ChartRelease } from "../deploy/deployment.js";
import { parseYaml } from "../manifests/parse.js";
import { groupBy } from "../model/collections.js";
import type { Place } from "../model/problem.js";
import { redact } from "../model/secrets.js";
import type { DependencySetting } from "../model/setting.js";
import { listAt, recordAt, textAt, valueAt } from "../model/values.js";

/** The patches of these are applied to the chart's objects, and show in their rows. */
const APPLIED = ["Agent", "ModelConfig", "RemoteMCPServer", "Harness"];

const PATCHING = ["patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "images"];

/** In a patch, a null or an empty list takes something away. */
function leavesOf(kind: string, value: unknown, position: Position, at: Place): DependencySetting[] {
  const walk: Walk = {
    kind,
    place: () => at,
    special(inner, where) {
      if (/^(apiVersion|kind|metadata\.name(space)?)$|\.containers\[\]\.name$/.test(where.path)) return [];
      if (isHarmlessPath(kind, where.path) && !/selector|ports|parentRefs|hostnames/.test(where.path))
        return [];
      const isEmpty = (item: unknown): boolean => item === null || (Array.isArray(item) && item.length === 0);
      const removed = Object.entries(recordAt(inner)).filter(([, item]) => isEmpty(item));
      if (removed.length > 0) {
        const marked = Object.fromEntries(removed.map(([key]) => [key, "removed"]));
        return settingsIn(walk, { ...recordAt(inner), ...marked }, where);
      }
      return /^spec\.selector$/.test(where.path)
        ? [setting("field", where.item, inner, null, at)]
        : undefined;
    },
  };
  return settingsIn(walk, value, position);
}

function operationLeaves(kind: string, operation: unknown, at: Place): DependencySetting[] {
  const keys = textAt(operation, "path")
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const [op, value] = [textAt(operation, "op"), valueAt(operation, "value")];
  if (op === "test") return [];
  // A list or a map is replaced whole, so only the place can make that harmless.
  const isScalar = /^(add|replace)$/.test(op) && typeof value !== "object";
  const nested = keys.reduceRight<unknown>(
    (inner, key) => (/^(\d+|-)$/.test(key) ? [inner] : { [key]: inner }),
    isScalar ? value : "replaced",
  );
  const leaves = leavesOf(kind, nested, TOP, at);
  if (leaves.length === 0 && op !== "move") return [];
  return isScalar && leaves.some(({ sort }) => sort === "version")
    ? leaves
    : [setting("field", keys.join("."), operation, null, at)];
}

interface Patched {
  readonly target: string;
  readonly selector: unknown;
  readonly leaves: readonly DependencySetting[];
}

function patchesIn(entry: unknown, at: Place): Patched[] {
  const written = valueAt(entry, "patch") ?? entry;
  const parsed = typeof written === "string" ? parseYaml(written) : undefined;
  const patches = parsed?.problems.length === 0 ? parsed.documents.map(({ value }) => value) : [written];
  const selector = valueAt(entry, "target");
  return patches.flatMap((patch) => {
    const kind = selector ? textAt(selector, "kind") : textAt(patch, "kind");
    const name = selector ? textAt(selector, "name") : textAt(patch, "metadata", "name");
    if (APPLIED.includes(kind)) return [];
    const leaves = Array.isArray(patch)
      ? patch.flatMap((operation) => operationLeaves(kind, operation, at))
      : leavesOf(kind, patch, TOP, at);
    return [{ target: [kind, name].filter(Boolean).join(" ") || "any object", selector, leaves }];
  });
}

function imagePatch(entry: unknown, at: Place): Patched {
  const [name, newName] = [textAt(entry, "name"), textAt(entry, "newName")];
  const version = setting("version", "", [valueAt(entry, "newTag"), valueAt(entry, "digest")], null, at);
  const source = newName && newName !== name ? [setting("image", "", newName, null, at)] : [];
  return { target: `image ${redact(name)}`, selector: null, leaves: [version, ...source] };
}

/** For each target of the post-renderers, what they do to it that is not known to be harmless. */
export function postRendererSettings({ postRenderers = [] }: ChartRelease): DependencySetting[] {
  const patched = postRenderers.flatMap(({ values, at }) =>
    PATCHING.flatMap((key) =>
      listAt(values, key).flatMap((entry, index) => {
        const place = { ...at, keys: [...at.keys, key, index] };
        return key === "images" ? [imagePatch(entry, place)] : patchesIn(entry, place);
      }),
    ),
  );
  return [...groupBy(patched, ({ target }) => target)].flatMap(([target, all]) =>
    [false, true].flatMap((routine): DependencySetting[] => {
      const parts = all
        .map(({ selector, leaves }) => ({
          selector,
          leaves: leaves.filter(({ sort }) => (sort === "version") === routine),
        }))
        .filter(({ leaves }) => leaves.length > 0);
      const leaves = parts.flatMap((part) => part.leaves);
      const [first] = leaves;
      if (!first) return [];
      const content = parts.map((part) => [
        part.selector,
        part.leaves.map((each) => [each.item, each.content]),
      ]);
      const made = setting(
        routine ? "version" : "field",
        `postRenderers[${target}]`,
        content,
        null,
        first.at,
      );
      // Only a new patch can be told to harden: an edit of one may drop a part of it.
      const hardens = leaves.every(({ effect, sort }) => effect === "restricts" && sort === "field");
      return hardens
        ? leaves.map((each) => ({ ...each, item: `${made.item}.${each.item}` }))
        : [{ ...made, routine }];
    }),
  );
}
