import { builtInRules } from "../catalogue/built-in-rules.js";
import type { Rule } from "../catalogue/rule-file.js";
import { unique } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { Direction } from "../model/review.js";
import { RISKS, type Risk } from "../model/risk.js";
import { TOOL_CLASSES } from "../model/tool.js";
import { listAt, recordAt, textAt, textsAt, valueAt } from "../model/values.js";
import type { Key } from "./keys.js";
import { without } from "./layers.js";
import type { Settings } from "./settings.js";
import { approvalRule, asksAtLeast } from "./tiers.js";

/** Settings with their defaults filled in, and the rule files beside them. */
export interface InForce {
  readonly settings: Settings;
  readonly rules: readonly Rule[];
}

/** Whether, for one key, the first lets through nothing that the second holds. */
type IsAsStrict = (one: InForce, other: InForce, key: Key) => boolean;

const LEVELS = ["off", "note", "warning", ...RISKS, "error"];

const sameValue: IsAsStrict = (one, other, key) =>
  canonical(valueAt(one.settings, ...key)) === canonical(valueAt(other.settings, ...key));
const always: IsAsStrict = () => true;

const listsNoMore: IsAsStrict = (one, other, key) => {
  const listed = new Set(textsAt(other.settings, ...key));
  return textsAt(one.settings, ...key).every((item) => listed.has(item));
};

/** For a list that allows everything while it is empty. */
const limitsAsMuch: IsAsStrict = (one, other, key) =>
  listAt(other.settings, ...key).length === 0 ||
  (listAt(one.settings, ...key).length > 0 && listsNoMore(one, other, key));

const approvesAsStrictly: IsAsStrict = (one, other, key) => {
  const [environment, name] = key[0] === "environments" ? [key[1], key[3]] : [undefined, key[1]];
  if (name === "selfApproval" || name === "override")
    return !one.settings.approvals[name] || other.settings.approvals[name];
  const ruleOf = ({ settings }: InForce): ReturnType<typeof approvalRule> =>
    approvalRule(settings, name as Risk, environment);
  return asksAtLeast(ruleOf(one), ruleOf(other));
};

function levelOf({ settings, rules }: InForce, id = ""): number {
  const rule = [...builtInRules(), ...rules].findLast((each) => each.id === id);
  return LEVELS.indexOf(textAt(settings, "rules", id) || (rule?.risk ?? rule?.severity ?? "off"));
}

/** A tool that is not listed has its class guessed, which may give any. */
const classesAsStrictly: IsAsStrict = (one, other, key) => {
  const [own, others] = [recordAt(one.settings, ...key), recordAt(other.settings, ...key)];
  const rank = (classes: unknown, tool: string, guessed: number): number =>
    textAt(classes, tool) ? TOOL_CLASSES.findIndex((each) => each === textAt(classes, tool)) : guessed;
  return unique([...Object.keys(own), ...Object.keys(others)]).every(
    (tool) => rank(own, tool, 0) >= rank(others, tool, TOOL_CLASSES.length - 1),
  );
};

const waivesNoMore: IsAsStrict = (one, other) => {
  const scope = (waiver: object): string => canonical(without({ ...waiver }, ["reason", "until"]));
  const lastDays = new Map(
    other.settings.waivers
      .toSorted((a, b) => Date.parse(a.until) - Date.parse(b.until))
      .map((waiver) => [scope(waiver), waiver.until]),
  );
  return one.settings.waivers.every((waiver) => waiver.until <= (lastDays.get(scope(waiver)) ?? ""));
};

/** A key that is not here counts as looser whenever it differs. */
const BY_KEY: Readonly<Record<string, IsAsStrict>> = {
  enforce: (one, other) => one.settings.enforce || !other.settings.enforce,
  riskLabel: always,
  kagent: always,
  charts: always,
  ignore: listsNoMore,
  external: listsNoMore,
  trustedHosts: listsNoMore,
  allow: listsNoMore,
  trustedImages: limitsAsMuch,
  owners: limitsAsMuch,
  tools: classesAsStrictly,
  approvals: approvesAsStrictly,
  rules: (one, other, [, id]) => levelOf(one, id) >= levelOf(other, id),
  waivers: waivesNoMore,
  environments(one, other, key) {
    if (key[2] === "approvals") return approvesAsStrictly(one, other, key);
    // Paths matter once they decide who approves.
    const hasApprovals = [one, other].some(
      ({ settings }) => Object.keys(recordAt(settings, ...key.slice(0, 2), "approvals")).length > 0,
    );
    return !hasApprovals || sameValue(one, other, key);
  },
};

/** `wider` when the key now lets through anything that it held before. */
export function directionOf(key: Key, before: InForce, after: InForce): Direction {
  const isAsStrict = BY_KEY[key[0] ?? ""] ?? sameValue;
  if (!isAsStrict(after, before, key)) return "wider";
  return isAsStrict(before, after, key) ? "neutral" : "narrower";
}
