import type { Rule } from "../catalogue/rule-file.js";
import { toolClassifier } from "../kagent/tool-class.js";
import { unique } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import { fileLine } from "../model/problem.js";
import { hintsOf, type SavedTools } from "../model/tool-list.js";
import { ALL_TOOLS, isWorse, power, type ToolNature } from "../model/tool.js";
import { DEFAULT_SETTINGS } from "../settings/settings.js";
import { loadToolLists } from "../settings/tool-lists.js";
import type { Tree } from "../tree/tree.js";

type Lowered = (Difference & { readonly type: "tool-list" })["lowered"];

/** Without the settings, which may name the tool only for now. */
function naturesUnder(tools: SavedTools | undefined): (name: string) => ToolNature {
  const classify = toolClassifier(DEFAULT_SETTINGS);
  const server = { subject: "", builtIn: false, list: { hints: hintsOf(tools) } };
  return (name) => classify(server, name);
}

/** The tools that count as less dangerous under `after`, and `*` if all of them together do. */
export function loweredTools(
  before: SavedTools | undefined,
  after: SavedTools | undefined,
  ownRules: readonly Rule[] = [],
): Lowered {
  const [was, is] = [naturesUnder(before), naturesUnder(after)];
  const names = unique([...(before?.keys() ?? []), ...(after?.keys() ?? [])]).sort();
  const [allWere, allAre] = [was(ALL_TOOLS), is(ALL_TOOLS)];
  // No built-in rule rates all tools of a server lower for being `write` and not `destructive`.
  const isMilder =
    power(allWere) > power(allAre) ||
    (allWere.returnsSecrets && !allAre.returnsSecrets) ||
    (isWorse(allWere, allAre) && ownRules.some(({ when = "" }) => /\bclass\b/.test(when)));
  return [...names.filter((name) => isWorse(was(name), is(name))), ...(isMilder ? [ALL_TOOLS] : [])].map(
    (name) => ({ name, before: was(name).class, after: is(name).class }),
  );
}

/** An edit of a list is one of the settings only where later pull requests get off more lightly by it. */
export function toolListChanges(
  base: Tree,
  head: Tree,
  path: string,
  ownRules: readonly Rule[],
): Difference[] {
  const [before, after] = [base, head].map((tree) => loadToolLists(tree).byPath.get(path));
  const lowered = loweredTools(before, after, ownRules);
  if (before && after && lowered.length === 0) return [];
  const [old, entry] = [base.entries.get(path), head.entries.get(path)];
  return [
    {
      type: "tool-list",
      kind: "settings-changed",
      subject: null,
      item: path,
      direction: lowered.length > 0 || (before && !after) ? "wider" : "neutral",
      event: !old ? "added" : entry ? "edited" : "removed",
      lowered,
      at: fileLine(path),
      side: entry ? "head" : "base",
      content: entry?.id,
    },
  ];
}
