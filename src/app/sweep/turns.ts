export interface Turn {
  /** When someone last acted on it, by GitHub's clock. */
  readonly activeAt: number;
  /** The pass since which it has waited. */
  readonly since: number;
}

/** The most recently active and the longest waiting by turns, so that neither can starve the other. */
export function inTurns<Item>(items: readonly Item[], pass: number, turnOf: (item: Item) => Turn): Item[] {
  const active = items
    .map((item) => ({ item, turn: turnOf(item) }))
    .sort((a, b) => b.turn.activeAt - a.turn.activeAt);
  const lanes = [active.values(), active.toSorted((a, b) => a.turn.since - b.turn.since).values()];
  // A small budget may cover only the first.
  if (pass % 2 === 0) lanes.reverse();
  const order = new Set<Item>();
  while (order.size < items.length) {
    for (const lane of lanes) {
      let next = lane.next();
      while (!next.done && order.has(next.value.item)) next = lane.next();
      if (!next.done) order.add(next.value.item);
    }
  }
  return [...order];
}
