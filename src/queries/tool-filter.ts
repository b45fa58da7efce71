import { power, type Tool, type ToolClass } from "../model/tool.js";
import { hasPlaceholder } from "../model/secrets.js";
import { nameOf, qualifiedName, withoutGroup, type Subject } from "../model/subject.js";
import { nameMatcher } from "../settings/patterns.js";
import type { Reached } from "./reach.js";

/** All that is given must hold for one and the same tool. */
export interface ToolFilter {
  /** A name or a pattern, like `server` and `host`. */
  readonly tool?: string;
  readonly classes?: readonly ToolClass[];
  readonly ungated?: boolean;
  /** As `NAME`, `NAMESPACE/NAME` or `Kind/namespace/name`. */
  readonly server?: string;
  readonly host?: string;
}

/** What a filter makes of an agent's tools. */
export interface Selection {
  /** With those that may match: all tools of a server whose list is unknown, and tools at an unknown host. */
  readonly tools: readonly Reached[];
  /** Left out only for their class. */
  readonly otherClasses: readonly Tool[];
}

export function isFiltered({ tool, classes, ungated, server, host }: ToolFilter): boolean {
  return ungated === true || (tool ?? classes ?? server ?? host) !== undefined;
}

/** A name may hold characters that a pattern would read otherwise. */
export function matcherOf(pattern: string | undefined): (name: string) => boolean {
  if (pattern === undefined) return () => true;
  const matches = nameMatcher([pattern]);
  return (name) => name === pattern || matches(name);
}

export function spellingsOf(server: Subject): string[] {
  return server ? [nameOf(server), qualifiedName(server), withoutGroup(server)] : [];
}

export function hasUnknownHost({ server, route }: Tool): boolean {
  return server !== "" && (!route?.to.host || hasPlaceholder(route.to.host));
}

/** Whether a tool of another class can do what one of these does. */
export function canDoAsMuch(tool: Tool, classes: readonly ToolClass[] = []): boolean {
  return power(tool) === 3 && classes.some((each) => each !== "read");
}

export function selector(filter: ToolFilter): (tools: readonly Reached[]) => Selection {
  const { classes, ungated, server, host } = filter;
  const [isTool, isServer, isHost] = [
    matcherOf(filter.tool),
    matcherOf(server),
    matcherOf(host?.toLowerCase()),
  ];
  const isPlaced = (tool: Tool): boolean =>
    (server === undefined || [tool.server, tool.route?.provider ?? ""].flatMap(spellingsOf).some(isServer)) &&
    (host === undefined || hasUnknownHost(tool) || (tool.route !== undefined && isHost(tool.route.to.host)));
  const isOpen = ({ gated }: Tool): boolean => !(ungated && gated);
  const isNamed = (tool: Tool): boolean => isOpen(tool) && isTool(tool.name);
  const hasClass = (tool: Tool): boolean => classes?.includes(tool.class) ?? true;
  return (all) => {
    const placed = all.filter(isPlaced);
    const tools = placed.flatMap((tool): Reached[] => {
      if (!tool.includes) return isNamed(tool) && hasClass(tool) ? [tool] : [];
      const includes = tool.includes.filter((each) => isNamed(each) && hasClass(each));
      const mayMatch = isOpen(tool) && (tool.isOpenEnded === true || (filter.tool ?? classes) === undefined);
      return includes.length > 0 || mayMatch ? [{ ...tool, includes }] : [];
    });
    const otherClasses = classes
      ? placed.flatMap((tool) => tool.includes ?? tool).filter((tool) => isNamed(tool) && !hasClass(tool))
      : [];
    return { tools, otherClasses };
  };
}
