import { kagentProblems } from "../kagent/problems.js";
import { compareText, unique, uniqueBy } from "../model/collections.js";
import {
  grantsOf,
  isKagentObject,
  isUnderReview,
  toolsOf,
  type InventoryObject,
} from "../model/inventory.js";
import type { Proposal } from "../model/proposal.js";
import { redact } from "../model/secrets.js";
import { withoutGroup, type Subject } from "../model/subject.js";
import { readTree, type InventoriedEnvironment } from "../review/single-tree.js";
import type { Tree } from "../tree/tree.js";
import { unreadParts } from "./unread.js";

// A near miss is left out: declaring a slip `external` would hide it for good.
const MADE_ELSEWHERE = ["reference-unknown", "secret-not-in-git"];

/** Settings take patterns, so a server named `*` must never be copied into them. */
function isLiteral(name: string): boolean {
  return /^\w[\w./-]{0,400}$/.test(name) && redact(name) === name;
}

function outsideHosts(object: InventoryObject): string[] {
  return grantsOf(object).flatMap(({ to }) => (to?.outside ? to.host : []));
}

function madeElsewhere({ model, inventory, surroundings }: InventoriedEnvironment): Subject[] {
  return kagentProblems(model, inventory, surroundings, () => false).flatMap(({ rule, cause }) =>
    MADE_ELSEWHERE.includes(rule) && "target" in cause ? [withoutGroup(cause.target)] : [],
  );
}

/** A class in the settings also clears `escalates` and `returnsSecrets`, so such tools are not offered. */
function guessedTools(object: InventoryObject): Proposal["guessedTools"] {
  return toolsOf(object)
    .map((tool) => ({ ...tool, server: withoutGroup(tool.server) }))
    .filter(
      ({ classFrom, escalates, returnsSecrets }) => classFrom === "name" && !escalates && !returnsSecrets,
    )
    .filter(({ server, name }) => isLiteral(server) && isLiteral(name))
    .map(({ server, name, class: toolClass }) => ({ server, name, class: toolClass }));
}

/** What the manifests suggest, beyond what the settings already say. */
export function propose(tree: Tree, now: Date): Proposal {
  const read = readTree(tree, now);
  const objects = read.environments.flatMap(({ inventory }) =>
    inventory.objects.filter((object) => isUnderReview(object) && isKagentObject(object)),
  );
  const names = (found: readonly string[]): string[] => unique(found).filter(isLiteral).sort(compareText);
  return {
    outsideHosts: names(objects.flatMap(outsideHosts)),
    external: names(read.environments.flatMap(madeElsewhere)),
    unread: unreadParts(read),
    guessedTools: uniqueBy(objects.flatMap(guessedTools), ({ server, name }) => `${server} ${name}`).sort(
      (a, b) => compareText(a.server, b.server) || compareText(a.name, b.name),
    ),
  };
}
