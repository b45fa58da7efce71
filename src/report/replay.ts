import { code, count, type Prose } from "../model/prose.js";
import type { ReplayedCommit, ReplayTotals } from "../model/replay.js";
import { jsonText } from "./json.js";
import { bullets, inline, serialise, table } from "./nodes.js";
import { visible } from "./plain.js";
import { sentence } from "./text.js";

/** A report in pieces, so that each commit is printed as soon as it is reviewed. */
export interface ReplayRenderer {
  readonly start: string;
  line(commit: ReplayedCommit): string;
  end(totals: ReplayTotals, commits: readonly ReplayedCommit[]): string;
}

const SHORT_ID = 10;
const AUTHOR_WIDTH = 18;
const COLUMNS = ["Commit", "Date", "Author", "Verdict", "Risk", "Lead change or error"];

function closing({ commits, blocked, verdicts, risks }: ReplayTotals): Prose[] {
  const list = (counts: ReplayTotals["risks"]): string =>
    Object.entries(counts)
      .filter(([, amount]) => amount > 0)
      .map(([name, amount]) => `${amount} ${name}`)
      .join(", ");
  if (commits === 0) return ["No commit could be reviewed."];
  const share = Math.round((100 * blocked) / commits);
  return [
    `Verdicts: ${list(verdicts)}.`,
    ...(list(risks) ? [`Risk: ${list(risks)}.`] : []),
    `The check would have blocked ${blocked} of ${count(commits, "commit")} (${share}%).`,
  ];
}

function textLine({ commit, date, author, verdict, risk, summary }: ReplayedCommit): string {
  const cells = [
    commit.slice(0, SHORT_ID),
    day(date),
    visible(author).padEnd(AUTHOR_WIDTH),
    verdict.padEnd("needs-approval".length),
    (risk ?? "-").padEnd("critical".length),
    sentence(summary),
  ];
  return `${cells.join("  ").trimEnd()}\n`;
}

function markdownLine({ commit, date, author, verdict, risk, summary }: ReplayedCommit): string {
  const cells = [code(commit.slice(0, SHORT_ID)), day(date), code(author), verdict, risk ?? "", summary];
  const [row = ""] = headerOf(cells).split("\n");
  return `${row}\n`;
}

function headerOf(cells: readonly Prose[]): string {
  return serialise([table([cells.map(inline)])]);
}

function day(date: string): string {
  return date.slice(0, date.indexOf("T"));
}

export const REPLAY_RENDERERS: Readonly<Record<"text" | "markdown" | "json", ReplayRenderer>> = {
  text: { start: "", line: textLine, end: (totals) => `\n${closing(totals).join("\n")}\n` },
  markdown: {
    start: headerOf(COLUMNS),
    line: markdownLine,
    end: (totals) => `\n${serialise([bullets(closing(totals).map(inline))])}`,
  },
  json: {
    start: "",
    line: () => "",
    end: (totals, commits) => jsonText({ schemaVersion: 1, commits, totals }),
  },
};
