import { plainScalar } from "../manifests/scalars.js";
import type { Difference } from "../model/difference.js";
import { canonical } from "../model/hash.js";
import { code, codeList, type Prose } from "../model/prose.js";
import { ALL_TOOLS } from "../model/tool.js";
import { asText, isRecord } from "../model/values.js";
import type { ChangeText } from "./change-text.js";

/** What a looser value lets through, by the key or its first part. */
const EFFECTS: ReadonlyMap<string, Prose> = new Map([
  ["enforce", "The check will always pass"],
  ["ignore", "Those files will not be reviewed"],
  ["external", "References to those objects will be taken on trust"],
  ["trustedHosts", "Those hosts will count as inside the cluster"],
  ["trustedImages", "More images will be allowed"],
  ["tools", "Tools may be rated as less dangerous"],
  ["approvals.selfApproval", "Authors will be able to approve their own pull requests"],
  ["approvals.override", "Administrators will be able to pass any check"],
  ["approvals", "Fewer or other approvers will do"],
  ["environments", "Fewer or other approvers may do there"],
  ["rules", "The rule will hold less back"],
  ["waivers", "More will be waived, or for longer"],
  ["owners", "Other people, or nobody, will be asked about those servers"],
  ["allow", "Repositories will be able to loosen the policy with those keys"],
  ["together", "It decides which repositories are reviewed together"],
]);
const MOST_MOVES = 20;
const VERBS = { wider: "loosens", narrower: "tightens", neutral: "changes" } as const;

const isPlain = (text: string): boolean =>
  /^[\w./][\w./*-]*( [\w./*-]+)*$/.test(text) && plainScalar(text) === text;

/** As it would be written on one line of YAML. */
export function inlineYaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineYaml).join(", ")}]`;
  if (typeof value === "string") return isPlain(value) ? value : JSON.stringify(value);
  if (!isRecord(value)) return asText(value);
  const entries = Object.entries(value).map(([name, item]) => `${inlineYaml(name)}: ${inlineYaml(item)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

function onlyIn(own: unknown, other: unknown): Prose {
  const others = new Set([other ?? []].flat().map(canonical));
  return codeList(
    [own ?? []]
      .flat()
      .filter((item) => !others.has(canonical(item)))
      .map((item) => (typeof item === "string" ? item : inlineYaml(item))),
  );
}

export function settingsKeyText(change: Difference & { readonly type: "settings-key" }): ChangeText {
  const { item, key, direction, at } = change;
  const [removed, added] = [onlyIn(change.before, change.after), onlyIn(change.after, change.before)];
  const isList = [change.before, change.after].some(Array.isArray) && removed + added !== "";
  const [before = "", after = ""] = isList
    ? [removed, added]
    : [change.before, change.after].map((value) => (value === undefined ? "" : code(inlineYaml(value))));
  const edit = isList
    ? [added && `adds ${added}`, removed && `drops ${removed}`].filter(Boolean).join(" and ")
    : `${after ? `is now ${after}` : "is no longer set"}${before && `, and was ${before}`}`;
  const effect =
    direction === "wider" ? (EFFECTS.get(key.join(".")) ?? EFFECTS.get(key[0] ?? "")) : undefined;
  return {
    summary: `${code(at.path)} ${VERBS[direction]} ${code(item)}: it ${edit}.${effect ? ` ${effect}.` : ""}`,
    what: `${VERBS[direction]} ${code(item)}${effect ? `. ${effect}` : ""}`,
    before,
    after,
  };
}

export function toolListText({
  item,
  event,
  lowered,
}: Difference & { readonly type: "tool-list" }): ChangeText {
  const moves = lowered.map(({ name, before, after }) =>
    name === ALL_TOOLS ? "all tools together" : `${code(name)} (${before} to ${after})`,
  );
  const more = moves.length > MOST_MOVES ? ` and ${moves.length - MOST_MOVES} more` : "";
  const effect =
    moves.length > 0
      ? `Later pull requests will get a lower class for ${moves.slice(0, MOST_MOVES).join(", ")}${more}`
      : event === "removed"
        ? "What its server gains will no longer be seen"
        : "Later pull requests will be reviewed by it";
  return {
    summary: `The tool list ${code(item)} is ${event}. ${effect}.`,
    what: `tool list ${code(item)}. ${effect}`,
    before: "",
    after: event,
  };
}
