import type { Grant } from "../model/capability.js";
import { uniqueBy } from "../model/collections.js";
import type { ToolChangeKind } from "../model/change-kinds.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOf, grantsOfKind, isUnderReview, toolsOf, type InventoryObject } from "../model/inventory.js";
import { ALL_TOOLS, power, toolKey, type Tool } from "../model/tool.js";
import { formerObject, renameFor, type Comparison, type Pair, type Rename } from "./comparison.js";
import { isMigration } from "./migration.js";
import { toolCovers } from "./order.js";
import { servedRows } from "./served-tools.js";
import { heldIn, toolSet, type ToolRow, type ToolSet } from "./tool-set.js";

const DIRECTIONS: Readonly<Record<ToolChangeKind, Difference["direction"]>> = {
  "tool-added": "wider",
  "approval-removed": "wider",
  "tool-description-changed": "neutral",
  "tool-removed": "narrower",
  "tools-restricted": "narrower",
  "approval-added": "narrower",
  "tool-class-lowered": "narrower",
};
const BACKING: readonly Grant["kind"][] = ["endpoint", "image", "package", "command", "secret", "env-source"];

function formerToolSet(comparison: Comparison, tools: readonly Tool[], rename?: Rename): ToolSet {
  return toolSet(
    tools.map((tool) =>
      (rename ?? comparison.renames.has(tool.server))
        ? { ...tool, server: (rename ?? renameFor(comparison, tool.owner))(tool.server) }
        : tool,
    ),
  );
}

/** After a migration, an agent's sub-agents are parts of it, and its runtime's own tools are its shell. */
function migratedToolSet(comparison: Comparison, before: InventoryObject, after: InventoryObject): ToolSet {
  const hasShell = grantsOfKind(after, "shell").length > 0;
  const tools = comparison.base
    .effectiveTools(before.subject)
    .filter(({ server }) => server !== "" || !hasShell);
  return formerToolSet(comparison, tools, renameFor(comparison, after.subject));
}

function allows(tools: ToolSet, tool: Tool): boolean {
  const held = heldIn(tools, tool);
  return held !== undefined && toolCovers(held, tool);
}

function namesOn(tools: ToolSet, { server }: Tool): Tool[] {
  return [...tools.values()].filter((tool) => tool.server === server);
}

/** An approval of a tool is one of what stands behind it: the endpoint, the credentials and the image. */
function backing(head: InventoryIndex, { route, server }: Tool): unknown {
  const behind = grantsOf(head.get(route?.provider ?? server)).filter(({ kind }) => BACKING.includes(kind));
  return [
    route?.url,
    route?.headers ?? [],
    behind.map(({ key, values }) => [...key, ...values].join(" ")).sort(),
  ];
}

function gained(tool: Tool, had: Tool | undefined): ToolRow {
  if (!had?.gated || tool.gated) return { kind: "tool-added", tool, had };
  const gate = tool.via.length === 0 && had.gateAt ? ({ at: had.gateAt, side: "base" } as const) : {};
  return { kind: "approval-removed", tool, had, ...gate };
}

function keptRows(head: InventoryIndex, tool: Tool, before: ToolSet): ToolRow[] {
  const had = heldIn(before, tool);
  const listed = tool.name === ALL_TOOLS && !had ? namesOn(before, tool).map(({ name }) => name) : [];
  if (listed.length > 0) return [{ ...gained(tool, had), listed }];
  if (!had || (had.gated && !tool.gated)) return [gained(tool, had)];
  // Its server now stands for more. A server that has left our view, or a tool that has left its list, only makes us guess.
  const grew =
    power(tool) > power(had) || (tool.name === ALL_TOOLS && tool.builtInServer && !had.builtInServer);
  const isUnlisted = had.classFrom === "list" && tool.name !== ALL_TOOLS && !tool.served?.has(tool.name);
  if (grew && !isUnlisted && (head.get(tool.server) ?? tool.served)) return [gained(tool, had)];
  return had.gated || !tool.gated ? [] : [{ kind: "approval-added", tool, had, at: tool.gateAt }];
}

function lostRows(tool: Tool, after: ToolSet): ToolRow[] {
  if (after.has(toolKey(tool))) return [];
  const stillServed = [...after.values()].filter(
    ({ name, server, offers, served }) =>
      name === ALL_TOOLS && (server === tool.server || offers?.includes(tool.name) || served?.has(tool.name)),
  );
  const ungated = stillServed.flatMap(({ server, route }) => {
    const held = heldIn(after, { ...tool, server, route });
    return tool.gated && held && !held.gated ? [gained(held, tool)] : [];
  });
  const held = heldIn(after, tool);
  const isGatedWhole = stillServed.some(
    ({ server, gated, gatedByName }) => server === tool.server && gated && !gatedByName,
  );
  if (held && isGatedWhole && !tool.gated)
    return [{ kind: "approval-added", tool: held, had: tool, at: held.gateAt }];
  if (held) return ungated;
  const kept = tool.name === ALL_TOOLS ? namesOn(after, tool) : [];
  const row: ToolRow = kept[0]
    ? { kind: "tools-restricted", tool, listed: kept.map(({ name }) => name), at: kept[0].at }
    : { kind: "tool-removed", tool, side: "base" };
  return [row, ...ungated];
}

/** What comes through sub-agents that are new to this agent. What a sub-agent itself gains is its own change. */
function delegatedRows(comparison: Comparison, { before, after }: Pair, own: ToolSet): ToolRow[] {
  const { base, head } = comparison;
  const formerTools = (object: InventoryObject | undefined): ToolSet =>
    formerToolSet(comparison, object ? base.effectiveTools(object.subject) : []);
  const rename = renameFor(comparison, after.subject);
  const known = new Map(
    grantsOfKind(before, "delegation").map(({ target }) => [rename(target), base.get(target)]),
  );
  const fresh = grantsOfKind(after, "delegation").filter(({ target }) => {
    const [old, now] = [known.get(target), head.get(target)];
    return !old || (old.provenance !== now?.provenance && !isUnderReview(now));
  });
  const had = formerTools(fresh.length > 0 ? before : undefined);
  const rows = fresh.flatMap(({ target, at }) => {
    const reviewed = isUnderReview(head.get(target));
    const former = reviewed ? formerObject(comparison, target) : undefined;
    if (reviewed && !former) return [];
    const targetHad = formerTools(former);
    return head
      .effectiveTools(target)
      .filter((tool) => (!reviewed || allows(targetHad, tool)) && !allows(had, tool) && !allows(own, tool))
      .map((tool) => ({ ...gained({ ...tool, via: [target, ...tool.via] }, heldIn(had, tool)), at }));
  });
  return uniqueBy(
    rows.sort((a, b) => Number(a.tool.gated) - Number(b.tool.gated)),
    ({ tool }) => toolKey(tool),
  );
}

/** A row about a saved list says more exactly what grew than one about the agent's entry. */
function withServed(rows: ToolRow[], served: readonly ToolRow[]): ToolRow[] {
  if (served.length === 0) return rows;
  const gains = served.filter(({ kind }) => kind === "tool-added").map(({ tool }) => tool);
  const isTold = ({ kind, tool, had }: ToolRow): boolean =>
    kind === "tool-added" &&
    tool.name === ALL_TOOLS &&
    had?.builtInServer === tool.builtInServer &&
    gains.some(
      (gain) => gain.server === tool.server && gain.gated === tool.gated && power(gain) >= power(tool),
    );
  return uniqueBy([...served, ...rows.filter((row) => !isTold(row))], ({ kind, tool }) =>
    [kind, toolKey(tool), tool.gated, ...tool.via].join("\0"),
  );
}

/** An approval is bound to what a saved list said too. */
function listedContent({ tool, descriptions }: ToolRow): unknown[] {
  return descriptions || tool.classFrom === "list" ? [tool.class, descriptions?.[1]] : [];
}

export function toolChanges(comparison: Comparison, pair: Pair): Difference[] {
  const { head } = comparison;
  const before =
    pair.before && isMigration(pair)
      ? migratedToolSet(comparison, pair.before, pair.after)
      : formerToolSet(comparison, toolsOf(pair.before));
  const after = toolSet(toolsOf(pair.after));
  const rows = [
    ...[...after.values()].flatMap((tool) => keptRows(head, tool, before)),
    ...[...before.values()].flatMap((tool) => lostRows(tool, after)),
    ...delegatedRows(comparison, pair, after),
  ];
  return withServed(rows, servedRows(before, after)).map((row) => {
    const { kind, tool, at = tool.at, side = "head" } = row;
    const direction = DIRECTIONS[kind];
    return {
      ...row,
      type: "tool",
      subject: pair.after.subject,
      item: tool.name,
      direction,
      at,
      side,
      traits: { capability: "tool" },
      content: [
        tool.server,
        tool.gated,
        tool.via.at(-1),
        direction === "wider" ? backing(head, tool) : null,
        ...listedContent(row),
      ],
    };
  });
}
