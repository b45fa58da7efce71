import type { BlockContent, PhrasingContent } from "mdast";
import { groupBy, unique } from "../model/collections.js";
import type { Location } from "../model/location.js";
import { count, type Prose } from "../model/prose.js";
import type { AgentSummary, Change } from "../model/review.js";
import { compareRisk, type Risk } from "../model/risk.js";
import { partsOf, type Subject } from "../model/subject.js";
import {
  bullets,
  folded,
  inline,
  LINE_BREAK,
  linked,
  openAndFolded,
  small,
  strong,
  table,
  words,
} from "./nodes.js";
import { countRisks } from "./shrink.js";
import { fileOf, isInFile, isRemoval, reach, route, titleInProse, waiverOf, type Where } from "./wording.js";

export interface Layout {
  readonly link: (location: Location) => string | undefined;
  readonly agents: ReadonlyMap<Subject | null, AgentSummary>;
  readonly where: Where;
}

export const RISK_ICONS: Readonly<Record<Risk, string>> = {
  none: "⚪",
  low: "🟢",
  medium: "🟡",
  high: "🟠",
  critical: "🔴",
};

type Changes = readonly [Change, ...Change[]];

const OPEN_SUBJECTS = 6;
const OPEN_ROWS = 10;
const DIGEST = /(@sha256:[0-9a-f]{12})[0-9a-f]{52}/g;

/** The changes of one subject, and the first change of each subject that has just the same. */
interface Section {
  readonly changes: Changes;
  readonly alike: readonly Change[];
}

/** One table for each subject, or for several that change alike, the riskiest first. What would not be read at a glance is folded. */
export function changeTables(changes: readonly Change[], layout: Layout): BlockContent[] {
  const subjects = [...groupBy(withoutRemovedUsers(changes), titleOf).values()];
  const groups = [...groupBy(subjects, (own) => likeness(own, layout)).values()];
  const [open, rest] = openAndFolded(groups, OPEN_SUBJECTS);
  const blocks = (group: (typeof groups)[number]): BlockContent[] =>
    section({ changes: group[0], alike: group.map(([first]) => first) }, layout);
  const summary = `${count(rest.flat().length, "more object")}: ${countRisks(rest.flat(2))}`;
  return [...open.flatMap(blocks), ...folded(summary, rest.flatMap(blocks))];
}

/** What goes together with all its users is missed by nobody. */
function withoutRemovedUsers(changes: readonly Change[]): Change[] {
  const where = (subject: Subject | null, { environments }: Change): string =>
    [subject, ...environments].join();
  const removed = new Set(changes.filter(isRemoval).map((change) => where(change.subject, change)));
  return changes.map((change) =>
    isRemoval(change)
      ? { ...change, affects: change.affects.filter((user) => !removed.has(where(user, change))) }
      : change,
  );
}

function titleOf({ subject, location }: Change): string {
  return subject ?? fileOf(location);
}

function kindOf({ subject, location }: Change, layout: Layout): string {
  if (subject) return `(${layout.agents.get(subject)?.label ?? partsOf(subject).kind})`;
  return isInFile(location) ? "(file)" : "";
}

/** All that a section shows, but for its name and links. */
function likeness(changes: Changes, layout: Layout): string {
  const [first] = changes;
  return JSON.stringify([
    kindOf(first, layout),
    reach(first.subject, changes),
    layout.agents.get(first.subject)?.facts ?? [],
    changes.map((each) => [
      each.risk,
      each.direction,
      each.what,
      each.before,
      each.after,
      each.rules,
      each.environments,
      route(each),
      waiverOf(each),
    ]),
  ]);
}

function section({ changes, alike }: Section, layout: Layout): BlockContent[] {
  const [{ subject }] = changes;
  const environments = unique(changes.map(layout.where));
  const common = environments.length === 1 ? environments : [];
  const rowLayout = common.length > 0 ? { ...layout, where: () => "" } : layout;
  const [open, rest] = openAndFolded(changes, OPEN_ROWS);
  const facts = layout.agents.get(subject)?.facts ?? [];
  const factLines = facts.map(({ label, text }) => [
    ...strong(inline(`${label}:`)),
    words(" "),
    ...inline(text),
  ]);
  return [
    caption(alike, [kindOf(changes[0], layout), ...common, reach(subject, changes)], layout),
    rows(open, rowLayout),
    ...folded(
      `${count(rest.length, "more change")}: ${countRisks(rest)}`,
      rest.length > 0 ? [rows(rest, rowLayout)] : [],
    ),
    ...(facts.length > 0 ? [bullets(factLines)] : []),
  ];
}

/** Rows link to the first subject's lines, so where there are several, each name links to its own. */
function caption(alike: readonly Change[], remarks: readonly string[], layout: Layout): BlockContent {
  const names = alike.flatMap((change) => {
    const name = strong(inline(titleInProse(change)));
    return [words(", "), ...linked(name, alike.length > 1 ? layout.link(change.location) : undefined)];
  });
  const rest = [...remarks, alike.length > 1 ? "each with" : ""].filter(Boolean).join(", ");
  return {
    type: "paragraph",
    children: [
      ...names.slice(1),
      ...(rest ? [words(" ")] : []),
      ...inline(alike.length > 1 ? `${rest}:` : rest),
    ],
  };
}

function rows(changes: readonly Change[], layout: Layout): BlockContent {
  const header = ["Risk", "", "What", "Before", "After", "Rule"].map(inline);
  const body = changes.map((change) => row(change, layout));
  const used = header.map((_, column) => body.some((cells) => cells[column]?.length));
  return table([header, ...body].map((cells) => cells.filter((_, column) => used[column])));
}

function row(change: Change, layout: Layout): PhrasingContent[][] {
  const remarks = [route(change), layout.where(change), waiverOf(change)].filter(Boolean);
  const what = linked(inline(change.what), layout.link(change.location));
  const [before, after] = withoutSharedPath(...withShortDigests(change.before, change.after));
  const alarming = change.direction === "wider" && compareRisk(change.risk, "high") >= 0;
  return [
    [words(`${RISK_ICONS[change.risk]}\u00A0${change.risk}`)],
    [words(signOf(change))],
    remarks.length > 0 ? [...what, LINE_BREAK, ...inline(remarks.join(", "))] : what,
    cell(before),
    alarming ? strong(cell(after)) : cell(after),
    small(inline(change.rules.join(", "))),
  ];
}

function cell(value: Prose): PhrasingContent[] {
  return inline(value.replace(/`[^`]+`/g, (quote) => quote.replaceAll("\n", "↵")));
}

/** A whole digest pushes the other columns out of sight. Two that begin alike stay whole. */
function withShortDigests(before: Prose, after: Prose): [Prose, Prose] {
  const digests = (text: Prose): string[] => text.match(DIGEST) ?? [];
  const short = (text: Prose): Prose => text.replace(DIGEST, "$1…");
  const all = unique([...digests(before), ...digests(after)]);
  return unique(all.map(short)).length < all.length ? [before, after] : [short(before), short(after)];
}

/** Two long images or URLs that differ only in their last part are hard to tell apart in full. */
function withoutSharedPath(before: Prose, after: Prose): [Prose, Prose] {
  const shared = /^`[^`]{24,}\//.exec(before)?.[0];
  if (!shared || !after.startsWith(shared)) return [before, after];
  return [`\`…/${before.slice(shared.length)}`, `\`…/${after.slice(shared.length)}`];
}

function signOf({ before, after }: Change): string {
  if (!before && after) return "+";
  return before && (!after || after === "removed") ? "−" : "~";
}
