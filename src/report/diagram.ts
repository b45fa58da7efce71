import type { BlockContent } from "mdast";
import { unique } from "../model/collections.js";
import type { Change } from "../model/review.js";
import { partsOf } from "../model/subject.js";

const MOST_FLOWS = 10;
const MOST_CALLERS = 3;
const LONGEST_LABEL = 48;

interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly line: string;
  readonly label: string;
}

/** Nodes have ids of our own, and a label keeps only characters that mean nothing to Mermaid or Markdown. */
function quoted(text: string): string {
  const cut = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text;
  return `"${cut.replace(/[^A-Za-z\d .,'/…-]/g, (character) => (character === "_" ? "#95;" : "?"))}"`;
}

function nodeName(id: string): string {
  const { kind, name } = partsOf(id);
  return !name ? id : kind === "Agent" ? name : `${kind} ${name}`;
}

function arrowsOf({ subject, flow, direction, affects, after }: Change): Arrow[] {
  if (!subject || !flow?.to) return [];
  const gone = direction === "narrower" && !after;
  const own = {
    from: subject,
    to: flow.to,
    line: gone ? "-.-x" : direction === "wider" ? "==>" : "-->",
    label: gone ? `no longer, ${flow.carries}` : flow.carries,
  };
  const more = affects.length > MOST_CALLERS ? [`${affects.length - MOST_CALLERS} more agents`] : [];
  return [
    own,
    ...[...affects.slice(0, MOST_CALLERS), ...more].map((from) => ({
      from,
      to: subject,
      line: "-->",
      label: "",
    })),
  ];
}

/** Delegations and credentials that change, with the agents that lead to them. Nothing, when none does. */
export function diagram(changes: readonly Change[]): BlockContent[] {
  const flowing = changes.filter(({ flow }) => flow?.to).slice(0, MOST_FLOWS);
  const arrows = flowing.flatMap(arrowsOf);
  if (arrows.length === 0) return [];
  const outside = new Set(flowing.flatMap(({ flow }) => (flow?.outside ? [flow.to] : [])));
  const ids = unique(arrows.flatMap(({ from, to }) => [from, to]));
  const nodes = ids.map((id, index) =>
    outside.has(id) ? `n${index}{{${quoted(`outside, ${id}`)}}}` : `n${index}[${quoted(nodeName(id))}]`,
  );
  const told = (arrow: Arrow): boolean =>
    !arrow.label && arrows.some(({ from, to, label }) => label && from === arrow.from && to === arrow.to);
  const edges = arrows
    .filter((arrow) => !told(arrow))
    .map(
      ({ from, to, line, label }) =>
        `n${ids.indexOf(from)} ${line}${label && `|${quoted(label)}|`} n${ids.indexOf(to)}`,
    );
  return [
    { type: "code", lang: "mermaid", value: ["flowchart LR", ...nodes, ...unique(edges)].join("\n  ") },
  ];
}
