import type { Audit, AuditGap, AuditRow } from "../model/audit.js";
import { groupBy } from "../model/collections.js";
import { code, count, type Prose } from "../model/prose.js";
import { qualifiedName } from "../model/subject.js";
import { csvText } from "./csv.js";
import { jsonText } from "./json.js";
import { bullets, heading, inline, paragraph, serialise, table } from "./nodes.js";
import { plainText } from "./plain.js";
import { sentence } from "./text.js";

export type AuditFormat = keyof typeof RENDERERS;

const SHORT_ID = 10;
const CSV_COLUMNS = {
  time: ({ time }) => time,
  repository: ({ repository }) => repository,
  commit: ({ commit }) => commit,
  pull_request: ({ pullRequest }) => pullRequest,
  author: ({ author }) => author,
  landed_by: ({ landedBy }) => landedBy,
  agent: ({ agent }) => agent,
  subject: ({ subject }) => subject,
  kind: ({ kind }) => kind,
  item: ({ item }) => item,
  gained: ({ gained }) => plainText(gained),
  risk: ({ risk }) => risk,
  environments: ({ environments }) => environments.join(", "),
  needs_approval: ({ needsApproval }) => String(needsApproval),
  outcome: ({ outcome }) => outcome,
  approvers: ({ approvers }) => approvers.join(", "),
  approvers_from: ({ approversFrom }) => approversFrom,
  override_by: ({ override }) => override?.login,
  override_reason: ({ override }) => override?.reason,
  waiver_rule: ({ waiver }) => waiver?.rule,
  waiver_reason: ({ waiver }) => waiver?.reason,
  waiver_until: ({ waiver }) => waiver?.until,
  bypass: ({ bypass }) => bypass,
  record: ({ record }) => record,
  changes_from: ({ changesFrom }) => changesFrom,
  problem: () => "",
} satisfies Record<string, (row: AuditRow) => string | number | null | undefined>;

function csv({ rows, gaps }: Audit): string {
  const header = Object.keys(CSV_COLUMNS);
  const gapCells = ({ time, repository, commit, pullRequest, reason }: AuditGap): string[] => {
    const cells = {
      time,
      repository,
      commit,
      pull_request: pullRequest,
      outcome: "not-audited",
      problem: plainText(reason),
    };
    const byName = new Map(Object.entries(cells));
    return header.map((name) => String(byName.get(name) ?? ""));
  };
  const rowCells = (row: AuditRow): string[] =>
    Object.values(CSV_COLUMNS).map((cell) => String(cell(row) ?? ""));
  return csvText(header, [...gaps.map(gapCells), ...rows.map(rowCells)]);
}

function origin({ pullRequest, author, landedBy }: AuditRow): Prose {
  const [source, verb] =
    pullRequest === null ? ["no pull request", "pushed"] : [`pull request ${pullRequest}`, "merged"];
  return `${source}, by ${code(author)}${landedBy ? `, ${verb} by ${code(landedBy)}` : ""}`;
}

function decision({ outcome, bypass, approvers, approversFrom, override }: AuditRow): Prose {
  const source = approversFrom === "github-reviews" ? " (from GitHub's reviews)" : "";
  return [
    `${outcome}${bypass ? ` (${bypass})` : ""}`,
    ...(approvers.length > 0 ? [`approvers: ${approvers.map(code).join(", ")}${source}`] : []),
    ...(override ? [`override by ${code(override.login)}: ${code(override.reason)}`] : []),
  ].join("; ");
}

function source({ record, changesFrom }: AuditRow): Prose {
  return `${record}${changesFrom === "git" ? ", changes worked out from git" : ""}`;
}

function agentOf({ agent }: AuditRow): Prose {
  return agent ? code(qualifiedName(agent)) : "no agent";
}

function gain({ gained, environments, waiver }: AuditRow): Prose {
  const named = environments.filter((name) => name !== "default");
  return [
    gained,
    ...(named.length > 0 ? [`In ${environments.map(code).join(", ")}.`] : []),
    ...(waiver ? [`Waived: ${code(waiver.rule)} until ${code(waiver.until)}: ${code(waiver.reason)}`] : []),
  ].join(" ");
}

function gapLine({ repository, commit, reason }: AuditGap): Prose {
  return `Not audited: ${code(repository)}${commit ? ` at ${code(commit.slice(0, SHORT_ID))}` : ""}. ${reason}`;
}

function totals({ rows, gaps, repositories, since, until }: Audit): Prose {
  const commits = new Set(rows.map(({ repository, commit }) => repository + commit)).size;
  const period = `${since ? ` from ${code(since)}` : ""}${until ? ` until ${code(until)}` : ""}`;
  const unverified = rows.filter(({ record }) => record !== "verified").length;
  const bypassed = rows.filter(({ bypass }) => bypass).length;
  return [
    `${count(rows.length, "widening")} in ${count(commits, "commit")} of ${count(repositories.length, "repository", "repositories")}${period}.`,
    ...(rows.length > 0
      ? [`${bypassed} went around the check, and ${unverified} had no verified record.`]
      : []),
    ...(gaps.length > 0 ? [`This audit is incomplete: it has ${count(gaps.length, "gap")}.`] : []),
  ].join(" ");
}

function text(audit: Audit): string {
  const commits = [
    ...groupBy(audit.rows, ({ repository, commit, time }) => repository + commit + time).values(),
  ];
  const blocks = commits.map((rows) => {
    const [first] = rows;
    return [
      `${first.time}  ${first.repository}  ${first.commit.slice(0, SHORT_ID)}  ${sentence(origin(first))}`,
      `  ${sentence(decision(first))}`,
      `  record: ${source(first)}`,
      ...rows.map(
        (row) => `  ${row.risk.padEnd("critical".length)}  ${sentence(`${agentOf(row)}: ${gain(row)}`)}`,
      ),
    ].join("\n");
  });
  return `${[...blocks, [...audit.gaps.map(gapLine), totals(audit)].map(sentence).join("\n")].join("\n\n")}\n`;
}

function markdown(audit: Audit): string {
  const header = ["Time", "Repository", "Commit", "Origin", "Agent", "Gained", "Risk", "Decision", "Record"];
  const rows = audit.rows.map((row) => [
    ...[row.time, row.repository, row.commit.slice(0, SHORT_ID)].map(code),
    ...[origin(row), agentOf(row), gain(row), row.risk, decision(row), source(row)],
  ]);
  return serialise([
    heading("What agents gained"),
    paragraph(totals(audit)),
    ...(audit.gaps.length > 0 ? [bullets(audit.gaps.map((gap) => inline(gapLine(gap))))] : []),
    ...(rows.length > 0 ? [table([header, ...rows].map((cells) => cells.map(inline)))] : []),
  ]);
}

function json(audit: Audit): string {
  return jsonText({ schemaVersion: 1, complete: audit.gaps.length === 0, ...audit });
}

const RENDERERS = { text, csv, json, markdown };

export function renderAudit(audit: Audit, format: AuditFormat): string {
  return RENDERERS[format](audit);
}
