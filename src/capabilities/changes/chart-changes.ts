import type { ChartPower } from "../../kagent/v0/chart/installation.js";
import { code } from "../../model/prose.js";
import type { Comparison, Difference } from "./difference.js";

function powerChange({ head }: Comparison, before: ChartPower, after: ChartPower): Difference[] {
  const within = (inner: ChartPower, outer: ChartPower): boolean =>
    outer.grants.includes("*") || inner.grants.every((grant) => outer.grants.includes(grant));
  if (within(after, before) && within(before, after)) return [];
  const { item, server, shown, at, grants } = after;
  return [
    {
      kind: "chart-setting-changed",
      subject: server ?? null,
      item,
      direction: within(after, before) ? "narrower" : "wider",
      affects: server === undefined ? [] : head.graph.agentsAbove(server),
      summary: `The kagent chart's ${code(item)} changes from ${before.shown} to ${shown}.`,
      what: `chart value ${code(item)}`,
      before: before.shown,
      after: shown,
      at,
      side: "head",
      content: [item, grants],
    },
  ];
}

/** What the chart's version and values change, besides its objects. */
export function chartChanges(comparison: Comparison): Difference[] {
  const [before, after] = [comparison.base.cluster.installation, comparison.head.cluster.installation];
  if (after.assumed) return [];
  const powers = after.powers.flatMap((power) =>
    before.powers
      .filter(({ item }) => item === power.item)
      .flatMap((old) => powerChange(comparison, old, power)),
  );
  if (before.assumed || before.version === after.version) return powers;
  const [was, is] = [code(before.version), code(after.version)];
  const summary = `The kagent chart goes from ${was} to ${is}.`;
  const cells = { what: "kagent chart", before: was, after: is };
  return [
    ...powers,
    {
      ...cells,
      kind: "chart-version-changed",
      subject: null,
      item: "version",
      direction: "neutral",
      summary,
      at: after.at,
      side: "head",
      content: after.version,
    },
  ];
}
