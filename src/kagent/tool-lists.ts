import { qualifiedName, type Subject } from "../model/subject.js";
import { stricterHint, type Hint, type SavedTool, type ToolList } from "../model/tool-list.js";
import { rootOf } from "../tree/mounts.js";

/** Finds the list of `NAMESPACE/NAME`. `root` stands for the repository that defines that server. */
export type ListFinder = (server: string, root: string) => ToolList | undefined;

/** Where lists disagree on a tool, the stricter counts. Otherwise the first describes it. */
export function joinLists(all: readonly (ToolList | undefined)[]): ToolList | undefined {
  const lists = all.filter((list) => list !== undefined);
  if (lists.length < 2) return lists[0];
  const [tools, hints] = [new Map<string, SavedTool>(), new Map<string, Hint>()];
  for (const list of lists) {
    for (const [name, hint] of list.hints) hints.set(name, stricterHint(hint, hints.get(name) ?? hint));
    for (const [name, tool] of list.tools ?? []) {
      const first = tools.get(name) ?? tool;
      tools.set(name, { ...first, hint: stricterHint(first.hint, tool.hint) });
    }
  }
  return { tools: lists.some((list) => list.tools) ? tools : undefined, hints };
}

export function onlyRaising({ tools, hints }: ToolList): ToolList {
  const raised = (hint: Hint): Hint => stricterHint(hint, "none");
  return {
    tools: tools && new Map([...tools].map(([name, tool]) => [name, { ...tool, hint: raised(tool.hint) }])),
    hints: new Map([...hints].map(([name, hint]) => [name, raised(hint)])),
  };
}

/** A second name for a Service does not shed what that Service's list warns of. `pathOf` tells where one is defined. */
export function listOfServer(
  find: ListFinder,
  server: Subject,
  behind: readonly Subject[],
  pathOf: (subject: Subject) => string,
): ToolList | undefined {
  const listOf = (subject: Subject): ToolList | undefined =>
    find(qualifiedName(subject), rootOf(pathOf(subject)));
  const warnings = behind
    .filter((service) => qualifiedName(service) !== qualifiedName(server))
    .flatMap((service) => [...(listOf(service)?.hints ?? [])])
    .filter(([, hint]) => hint === "write" || hint === "destructive")
    .map((entry) => ({ hints: new Map([entry]) }));
  return joinLists([listOf(server), ...warnings]);
}
