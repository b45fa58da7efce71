import { isUnderReview } from "../../kagent/cluster.js";
import { placeOf } from "../../manifests/manifest.js";
import { uniqueBy } from "../../model/collections.js";
import type { Side } from "../../model/location.js";
import type { Place } from "../../model/problem.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { nameOf, type Subject } from "../../model/subject.js";
import { ALL_TOOLS } from "../../model/tool.js";
import type { Scene } from "../scene.js";
import { power } from "../tool-class.js";
import { describeClass, describeTool, toolKey, type Tool } from "../tools.js";
import { formerObject, renamed, title, type Comparison, type Difference, type Pair } from "./difference.js";

type ToolSet = ReadonlyMap<string, Tool>;

function toolSet(tools: Iterable<Tool>, renames?: Comparison["renames"]): ToolSet {
  const named = [...tools].map((tool) =>
    renames?.has(tool.server) ? { ...tool, server: renamed(renames, tool.server) } : tool,
  );
  return new Map(named.map((tool) => [toolKey(tool), tool]));
}

/** How a set holds a tool: by name, or as one of all the tools of its server. */
function heldIn(tools: ToolSet, tool: Tool): Tool | undefined {
  const named = tools.get(toolKey(tool));
  const all = tools.get(toolKey({ server: tool.server, name: ALL_TOOLS }));
  if (!all || named?.owner === all.owner) return named;
  // Approval goes by bare name, so another entry of the same agent can gate it.
  const gate = [...tools.values()].find(
    ({ name, owner, gated }) => gated && name === tool.name && owner === all.owner,
  );
  return gate && named ? named : { ...tool, gated: gate !== undefined, gateAt: gate?.gateAt };
}

function allows(tools: ToolSet, tool: Tool): boolean {
  const held = heldIn(tools, tool);
  return held !== undefined && (!held.gated || tool.gated) && power(held) >= power(tool);
}

function gateOf(tool: Tool): Prose {
  if (tool.gated) return "asks first";
  return tool.class === "read" ? "allowed" : "runs unasked";
}

/** An approval of a tool is one of what stands behind it: the endpoint, the credentials and the image. */
function backing(scene: Scene, tool: Tool): unknown {
  const agent = scene.agent(tool.owner);
  const connections = agent?.connections.filter(({ server }) => server.subject === tool.server) ?? [];
  const behind = scene
    .capabilities(connections[0]?.server.object?.subject ?? tool.server)
    .filter(({ kind }) => /^(endpoint|image|package|command|secret|env-source)$/.test(kind));
  const sources = connections.flatMap(({ headers }) =>
    headers.map(({ name, source }) => [name.toLowerCase(), source?.subject, source?.key].join(" ")),
  );
  return [
    connections[0]?.server.url,
    sources.sort(),
    behind.map(({ id, grants }) => [...id, ...grants].join(" ")).sort(),
  ];
}

interface Row {
  readonly kind: string;
  readonly tool: Tool;
  readonly says: Prose;
  readonly before: Prose;
  readonly after: Prose;
  readonly at?: Place;
  readonly side?: Side;
}

const WIDER = ["tool-added", "approval-removed"];

function gained(tool: Tool, had: Tool | undefined): Row {
  const through =
    tool.via.length > 0 ? `, through ${tool.via.map((agent) => code(nameOf(agent))).join(" → ")}` : "";
  const how = tool.gated ? " with approval" : tool.class === "read" ? "" : " without asking anyone";
  if (had?.gated && !tool.gated) {
    const gate = tool.via.length === 0 && had.gateAt ? ({ at: had.gateAt, side: "base" } as const) : {};
    return {
      kind: "approval-removed",
      tool,
      says: `can now call ${describeTool(tool)} without asking anyone${through}`,
      before: gateOf(had),
      after: "runs unasked",
      ...gate,
    };
  }
  const before = had ? `${gateOf(had)} (${describeClass(had)})` : "";
  return {
    kind: "tool-added",
    tool,
    says: `can now call ${describeTool(tool)}${how}${through}`,
    before,
    after: gateOf(tool),
  };
}

function ownRows(scene: Scene, before: ToolSet, after: ToolSet): Row[] {
  const present = [...after.values()].flatMap((tool): Row[] => {
    const had = heldIn(before, tool);
    const listed =
      tool.name === ALL_TOOLS && !had
        ? [...before.values()].filter(({ server }) => server === tool.server)
        : [];
    if (listed.length > 0)
      return [
        {
          ...gained(tool, had),
          before: `only ${codeList(
            listed.map(({ name }) => name),
            3,
          )}`,
        },
      ];
    if (!had || (had.gated && !tool.gated)) return [gained(tool, had)];
    // Its server now stands for more. A server that has left our view only makes us guess.
    const grew =
      power(tool) > power(had) || (tool.name === ALL_TOOLS && tool.builtInServer && !had.builtInServer);
    if (grew && scene.cluster.objects.has(tool.server)) return [gained(tool, had)];
    if (had.gated || !tool.gated) return [];
    return [
      {
        kind: "approval-added",
        tool,
        says: `now asks before it calls ${describeTool(tool)}`,
        before: gateOf(had),
        after: gateOf(tool),
        at: tool.gateAt,
      },
    ];
  });
  const absent = [...before.values()].filter((tool) => !after.has(toolKey(tool)));
  return [...present, ...absent.flatMap((tool) => lostRows(tool, after))];
}

function lostRows(tool: Tool, after: ToolSet): Row[] {
  const stillServed = [...after.values()].filter(
    ({ name, server, offers }) =>
      name === ALL_TOOLS && (server === tool.server || offers?.includes(tool.name)),
  );
  const ungated = stillServed.flatMap(({ server }) => {
    const held = heldIn(after, { ...tool, server });
    return tool.gated && held && !held.gated ? [gained(held, tool)] : [];
  });
  if (heldIn(after, tool)) return ungated;
  const kept =
    tool.name === ALL_TOOLS ? [...after.values()].filter(({ server }) => server === tool.server) : [];
  const names = codeList(kept.map(({ name }) => name));
  const row: Row = kept[0]
    ? {
        kind: "tools-restricted",
        tool,
        says: `can now call only ${names} on ${code(nameOf(tool.server))}`,
        before: "all tools",
        after: `only ${names}`,
        at: kept[0].at,
      }
    : {
        kind: "tool-removed",
        tool,
        says: `can no longer call ${describeTool(tool)}`,
        before: gateOf(tool),
        after: "",
        side: "base",
      };
  return [row, ...ungated];
}

/** What comes through sub-agents that are new to this agent. What a sub-agent itself gains is its own change. */
function delegatedRows(comparison: Comparison, { before, after }: Pair, own: ToolSet): Row[] {
  const { base, head, renames } = comparison;
  const formerTools = (subject: Subject | undefined): ToolSet =>
    toolSet(subject === undefined ? [] : base.effectiveTools(subject).values(), renames);
  const known = new Map(
    ((before && base.agent(before.subject))?.spec.delegates ?? []).map(({ target }) => [
      renamed(renames, target),
      base.cluster.objects.get(target),
    ]),
  );
  const fresh = (head.agent(after.subject)?.spec.delegates ?? []).filter(({ target }) => {
    const old = known.get(target);
    return (
      !old ||
      (old.provenance !== head.cluster.objects.get(target)?.provenance &&
        !isUnderReview(head.cluster.objects.get(target)))
    );
  });
  const had = formerTools(fresh.length > 0 ? before?.subject : undefined);
  const rows = fresh.flatMap(({ target, keys }) => {
    const reviewed = isUnderReview(head.cluster.objects.get(target));
    const former = reviewed ? formerObject(comparison, target) : undefined;
    if (reviewed && !former) return [];
    const targetHad = formerTools(former?.subject);
    return [...head.effectiveTools(target).values()]
      .filter((tool) => (!reviewed || allows(targetHad, tool)) && !allows(had, tool) && !allows(own, tool))
      .map((tool) => ({
        ...gained({ ...tool, via: [target, ...tool.via] }, heldIn(had, tool)),
        at: placeOf(after, [...keys, "name"]),
      }));
  });
  return uniqueBy(
    rows.sort((a, b) => Number(a.tool.gated) - Number(b.tool.gated)),
    ({ tool }) => toolKey(tool),
  );
}

export function toolChanges(comparison: Comparison, pair: Pair): Difference[] {
  const { base, head, renames } = comparison;
  const { subject } = pair.after;
  const after = toolSet(head.ownTools(subject));
  const before = toolSet(pair.before ? base.ownTools(pair.before.subject) : [], renames);
  return [...ownRows(head, before, after), ...delegatedRows(comparison, pair, after)].map(
    ({ kind, tool, says, at, side, ...cells }) => ({
      ...cells,
      kind,
      subject,
      item: tool.name,
      direction: WIDER.includes(kind) ? "wider" : "narrower",
      via: tool.via,
      summary: `${title(subject)} ${says}.`,
      what: describeTool(tool),
      at: at ?? tool.at,
      side: side ?? "head",
      tool,
      traits: { capability: "tool" },
      content: [tool.server, tool.gated, tool.via.at(-1), WIDER.includes(kind) ? backing(head, tool) : null],
    }),
  );
}
