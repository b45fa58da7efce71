import { groupBy, lazy, unique } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOfKind } from "../model/inventory.js";
import type { ApprovalRule } from "../model/review.js";
import { withoutGroup, type Subject } from "../model/subject.js";
import { patternIndex } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";

function isServerOn(side: InventoryIndex, subject: Subject): boolean {
  return subject.startsWith("Service/") || side.get(subject)?.role === "server";
}

function addressOf(side: InventoryIndex, server: Subject): string | undefined {
  return grantsOfKind(side.get(server), "endpoint")[0]?.serverAddress;
}

/** Finds all the names of a server: its own, those of what stands behind it, and of the servers at its address. */
function namesFinder(side: InventoryIndex): (server: Subject) => Subject[] {
  const byAddress = lazy(() =>
    groupBy(
      side.objects.filter(({ role }) => role === "server"),
      ({ subject }) => addressOf(side, subject),
    ),
  );
  return (server) => {
    const address = addressOf(side, server);
    const names = new Set([server]);
    for (const name of names) for (const target of side.get(name)?.dependsOn ?? []) names.add(target);
    const twins = address === undefined ? [] : (byAddress().get(address) ?? []);
    return unique([
      server,
      ...[...names].filter((name) => isServerOn(side, name)),
      ...twins.map(({ subject }) => subject),
    ]);
  };
}

/** The servers on which a change gives an agent something. */
function serversOf(change: Difference, sides: readonly InventoryIndex[]): Subject[] {
  const { subject, affects = [] } = change;
  if (change.type === "tool") return change.tool.server ? [change.tool.server] : [];
  if (change.type === "chart-setting" && change.after.server)
    return affects.length > 0 ? [change.after.server] : [];
  if (subject === null) return [];
  const isServer = (each: Subject): boolean => sides.some((side) => isServerOn(side, each));
  if (sides.some((side) => side.get(subject)?.agent)) {
    const receiver = "grant" in change ? change.grant.to?.id : undefined;
    return receiver !== undefined && isServer(receiver) ? [receiver] : [];
  }
  // What an agent reaches only directly, such as its ServiceAccount, has no server above it.
  const above = sides.flatMap((side) => [...side.withDependants([subject])]).filter(isServer);
  return unique(above).filter((server) => sides.some((side) => side.agentsAbove(server).length > 0));
}

/** Tells whose approval a change needs as owners. `sides` are the head, then the base. */
export function ownersFinder(
  { owners }: Settings,
  sides: readonly InventoryIndex[],
): (change: Difference) => ApprovalRule[] {
  const entries = Object.entries(owners);
  const [onHead, onBase] = sides.map(namesFinder);
  if (entries.length === 0 || !onHead || !onBase) return () => [];
  const owning = patternIndex(entries, ([pattern]) => pattern);
  return (change) => {
    // A server that moves to an owned one's address gives its users that one, however routine the edit looks.
    const isMove = change.kind === "endpoint-changed";
    if (change.direction !== "wider" && !isMove) return [];
    const names = serversOf(change, sides).flatMap((server) =>
      onHead(server).filter((name) => change.direction === "wider" || !onBase(server).includes(name)),
    );
    const owned = unique(names.map(withoutGroup)).flatMap((server) =>
      owning(server).map((entry) => ({ entry, server })),
    );
    return [...groupBy(owned, ({ entry }) => entry)].map(([[, from], own]) => ({
      count: 1,
      from,
      servers: own.map(({ server }) => server),
    }));
  };
}
