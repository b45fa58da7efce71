import type { Grant } from "../model/capability.js";
import { uniqueBy } from "../model/collections.js";
import type { Difference, ToolChangeKind } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOf, grantsOfKind, isUnderReview, toolsOf, type InventoryObject } from "../model/inventory.js";
import { ALL_TOOLS, power, toolKey, type Tool } from "../model/tool.js";
import { formerObject, renameFor, type Comparison, type Pair, type Rename } from "./comparison.js";
import { isMigration } from "./migration.js";
import { toolCovers } from "./order.js";

type ToolSet = ReadonlyMap<string, Tool>;

type Row = Pick<Difference & { type: "tool" }, "kind" | "tool" | "had" | "listed"> &
  Partial<Pick<Difference, "at" | "side">>;

const WIDER: readonly ToolChangeKind[] = ["tool-added", "approval-removed"];
const BACKING: readonly Grant["kind"][] = ["endpoint", "image", "package", "command", "secret", "env-source"];

function toolSet(tools: readonly Tool[]): ToolSet {
  return new Map(tools.map((tool) => [toolKey(tool), tool]));
}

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

/** How a set holds a tool: by name, or as one of all the tools of its server. */
function heldIn(tools: ToolSet, tool: Tool): Tool | undefined {
  const named = tools.get(toolKey(tool));
  const all = tools.get(toolKey({ server: tool.server, name: ALL_TOOLS }));
  if (!all || named?.owner === all.owner) return named;
  // Approval goes by bare name, so another entry of the same agent can gate it.
  const gate = all.gatedByName
    ? [...tools.values()].find(({ name, owner, gated }) => gated && name === tool.name && owner === all.owner)
    : all.gated
      ? all
      : undefined;
  return gate && named ? named : { ...tool, gated: gate !== undefined, gateAt: gate?.gateAt };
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

function gained(tool: Tool, had: Tool | undefined): Row {
  if (!had?.gated || tool.gated) return { kind: "tool-added", tool, had };
  const gate = tool.via.length === 0 && had.gateAt ? ({ at: had.gateAt, side: "base" } as const) : {};
  return { kind: "approval-removed", tool, had, ...gate };
}

function keptRows(head: InventoryIndex, tool: Tool, before: ToolSet): Row[] {
  const had = heldIn(before, tool);
  const listed = tool.name === ALL_TOOLS && !had ? namesOn(before, tool).map(({ name }) => name) : [];
  if (listed.length > 0) return [{ ...gained(tool, had), listed }];
  if (!had || (had.gated && !tool.gated)) return [gained(tool, had)];
  // Its server now stands for more. A server that has left our view only makes us guess.
  const grew =
    power(tool) > power(had) || (tool.name === ALL_TOOLS && tool.builtInServer && !had.builtInServer);
  if (grew && head.get(tool.server)) return [gained(tool, had)];
  return had.gated || !tool.gated ? [] : [{ kind: "approval-added", tool, had, at: tool.gateAt }];
}

function lostRows(tool: Tool, after: ToolSet): Row[] {
  if (after.has(toolKey(tool))) return [];
  const stillServed = [...after.values()].filter(
    ({ name, server, offers }) =>
      name === ALL_TOOLS && (server === tool.server || offers?.includes(tool.name)),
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
  const row: Row = kept[0]
    ? { kind: "tools-restricted", tool, listed: kept.map(({ name }) => name), at: kept[0].at }
    : { kind: "tool-removed", tool, side: "base" };
  return [row, ...ungated];
}

/** What comes through sub-agents that are new to this agent. What a sub-agent itself gains is its own change. */
function delegatedRows(comparison: Comparison, { before, after }: Pair, own: ToolSet): Row[] {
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
  return rows.map((row) => {
    const { kind, tool, at = tool.at, side = "head" } = row;
    const isWider = WIDER.includes(kind);
    return {
      ...row,
      type: "tool",
      subject: pair.after.subject,
      item: tool.name,
      direction: isWider ? "wider" : "narrower",
      at,
      side,
      traits: { capability: "tool" },
      content: [tool.server, tool.gated, tool.via.at(-1), isWider ? backing(head, tool) : null],
    };
  });
}
