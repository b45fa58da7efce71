import { chartCatalogue } from "../../../catalogue/chart.js";
import { pitfallCatalogue } from "../../../catalogue/pitfalls.js";
import type { PitfallCause } from "../../../model/causes/pitfalls.js";
import type { KeyPath } from "../../../model/location.js";
import { nearest } from "../../../model/nearest.js";
import type { Problem } from "../../../model/problem.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { isRecord, recordAt, textAt, textsAt, valueAt } from "../../../model/values.js";
import { isWithin, spanOf, unlessPinned } from "../../chart/behaviour.js";
import { chosenProvider } from "../../chart/objects.js";
import { enableKeys, isEnabled, mayBeUnseen, type Shaped } from "../../chart/release.js";
import { generationOf } from "../../chart/version.js";
import { chartAgentKeys } from "../chart/agents.js";
import { keysMatching, valueProblem } from "./value-paths.js";

function refused(shaped: Shaped, keys: KeyPath, cause: PitfallCause, atMost = unlessPinned(shaped)): Problem {
  return valueProblem(shaped, "chart-value-refused", keys, cause, atMost);
}

function removedValues(shaped: Shaped): Problem[] {
  return pitfallCatalogue()
    .removedValues.filter((row) => isWithin(shaped.version, row))
    .flatMap(({ path, from, use }) =>
      keysMatching(shaped.values, path).map((keys) =>
        refused(shaped, keys, { type: "value-removed", path: keys.join("."), removedIn: from, use }),
      ),
    );
}

function namespaceLeftOut(shaped: Shaped): Problem[] {
  const { values, mainNamespace: namespace } = shaped;
  const listed = textsAt(values, "rbac", "namespaces");
  if (!spanOf(shaped, "rbac-needs-own-namespace") || listed.length === 0) return [];
  if (listed.includes(namespace) || [namespace, ...listed].some(hasPlaceholder)) return [];
  const isAssumed = shaped.release.isNamespaceAssumed && !textAt(values, "namespaceOverride");
  const atMost = isAssumed || mayBeUnseen(shaped, "namespaceOverride") ? "warning" : undefined;
  return [refused(shaped, ["rbac", "namespaces"], { type: "own-namespace-left-out", namespace }, atMost)];
}

function unknownProvider(shaped: Shaped): Problem[] {
  const { values, release, isPinned } = shaped;
  const name = chosenProvider(shaped);
  const entries = { ...chartCatalogue().providers, ...recordAt(values, "providers") };
  const known = Object.keys(entries).filter((key) => isRecord(valueAt(entries, key)));
  if (known.includes(name) || hasPlaceholder(name)) return [];
  // Every 0.x release refuses it, so a range will do.
  const isCertain =
    (isPinned || generationOf(release.version) === 0) &&
    [name, "default"].every((key) => !mayBeUnseen(shaped, `providers.${key}`));
  const cause = { type: "provider-unknown", name, known, meant: nearest(name, known) } as const;
  return [
    valueProblem(
      shaped,
      "chart-value-refused",
      ["providers", "default"],
      cause,
      isCertain ? undefined : "warning",
    ),
  ];
}

function memoryWithoutModel(shaped: Shaped): Problem[] {
  const { values } = shaped;
  if (!spanOf(shaped, "chart-agent-memory")) return [];
  return chartAgentKeys().flatMap((agent) => {
    const keys = [agent, "memory", "enabled"];
    if (valueAt(values, ...keys) !== true || !isEnabled(shaped, enableKeys(shaped, "agents", agent)))
      return [];
    if (agent === pitfallCatalogue().faultyAgent.valuesKey)
      return [valueProblem(shaped, "chart-value-ignored", keys, { type: "memory-model-garbled", agent })];
    if (textAt(values, agent, "memory", "modelConfigRef")) return [];
    const atMost = mayBeUnseen(shaped, `${agent}.memory.modelConfigRef`) ? "warning" : undefined;
    return [refused(shaped, keys, { type: "memory-model-missing", agent }, atMost)];
  });
}

function noDatabase(shaped: Shaped): Problem[] {
  const keys = ["database", "postgres", "bundled", "enabled"];
  if (!spanOf(shaped, "database-values") || isEnabled(shaped, keys)) return [];
  // A database's URL holds a password, so it often comes from a Secret.
  const mayBeSet = (key: string): boolean =>
    textAt(shaped.values, "database", "postgres", key) !== "" ||
    mayBeUnseen(shaped, `database.postgres.${key}`);
  if (["url", "urlFile"].some(mayBeSet)) return [];
  const atMost = shaped.release.isInstallerUnseen ? "warning" : undefined;
  return [refused(shaped, keys, { type: "no-database" }, atMost)];
}

/** Values with which the chart does not render, so that nothing is installed or upgraded. */
export function refusedValues(shaped: Shaped): Problem[] {
  return [removedValues, namespaceLeftOut, unknownProvider, memoryWithoutModel, noDatabase].flatMap((check) =>
    check(shaped),
  );
}
