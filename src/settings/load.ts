import { basename } from "node:path/posix";
import { builtInRules } from "../catalogue/built-in-rules.js";
import { RuleFile, type Rule } from "../catalogue/rule-file.js";
import type { KeyPath } from "../model/location.js";
import { nearest } from "../model/nearest.js";
import { fileLine } from "../model/problem.js";
import { code } from "../model/prose.js";
import { RISKS } from "../model/risk.js";
import type { Fields } from "../model/values.js";
import type { Tree } from "../tree/tree.js";
import { problemAt, readOwnFile, type FileProblem } from "./own-file.js";
import { DEFAULT_SETTINGS, OWN_FOLDER, RULES_FOLDER, Settings, SETTINGS_PATH } from "./settings.js";

export interface LoadedRules {
  /** Without those that have a problem. */
  readonly rules: readonly Rule[];
  /** Of all the files. */
  readonly ids: readonly string[];
  readonly problems: readonly FileProblem[];
}

export interface LoadedSettings extends Omit<LoadedRules, "ids"> {
  /** The defaults, if the file has a problem. */
  readonly settings: Settings;
  readonly written: Fields;
}

const MISSPELT_PATH = ".github/kagent-review.yaml";

/** Settings, rules and saved cluster state: the files that decide how a review comes out. */
export function isOwnFile(path: string): boolean {
  return path === SETTINGS_PATH || path === MISSPELT_PATH || path.startsWith(OWN_FOLDER);
}

export function isRuleFile(folder: string, path: string): boolean {
  return path.startsWith(folder) && /\.ya?ml$/.test(path);
}

function ruleId(path: string): string {
  return basename(path).replace(/\.ya?ml$/, "");
}

export function loadRules(tree: Tree, folder: string): LoadedRules {
  const paths = [...tree.entries.keys()].filter((path) => isRuleFile(folder, path));
  const rules: Rule[] = [];
  const problems: FileProblem[] = [];
  for (const path of paths) {
    const id = ruleId(path);
    const file = readOwnFile(tree, path, RuleFile);
    if (file.problems) problems.push(...file.problems);
    else if (!file.value.when) problems.push(problemAt(path, [], "`when` is missing"));
    else if (rules.some((rule) => rule.id === id))
      problems.push(problemAt(path, [], `another file is rule ${code(id)} too`));
    else rules.push({ ...file.value, id, path });
  }
  return { rules, ids: paths.map(ruleId), problems };
}

/** A repository's own settings and rules. They may name the rules of its organisation's policy. */
export function loadSettings(tree: Tree, policyRules: readonly Rule[] = []): LoadedSettings {
  const { rules, ids, problems: inRules } = loadRules(tree, RULES_FOLDER);
  const misspelt = {
    at: fileLine(MISSPELT_PATH),
    cause: `it is not read; rename it to ${code(SETTINGS_PATH)}`,
  };
  const problems = [...inRules, ...(tree.entries.has(MISSPELT_PATH) ? [misspelt] : [])];
  const defaults = { settings: DEFAULT_SETTINGS, written: {}, rules };
  if (!tree.entries.has(SETTINGS_PATH)) return { ...defaults, problems };

  const file = readOwnFile(tree, SETTINGS_PATH, Settings);
  const inFile =
    file.problems ?? ruleNameProblems(file.value, { rules: [...policyRules, ...rules], ids }, SETTINGS_PATH);
  if (!file.value || inFile.length > 0) return { ...defaults, problems: [...problems, ...inFile] };
  return { settings: file.value, written: file.written, rules, problems };
}

/** Checks the rules that settings name. They stand under the keys `above` in their file. */
export function ruleNameProblems(
  settings: Settings,
  own: Pick<LoadedRules, "rules" | "ids">,
  path: string,
  above: KeyPath = [],
): FileProblem[] {
  const rules = [...builtInRules(), ...own.rules];
  const ids = [...rules.map(({ id }) => id), ...own.ids];
  const unknown = (id: string, keys: KeyPath): FileProblem[] => {
    if (ids.includes(id)) return [];
    const meant = nearest(id, ids, 3);
    const hint = meant ? `; did you mean ${code(meant)}?` : "";
    return [problemAt(path, [...above, ...keys], `there is no rule ${code(id)}${hint}`)];
  };
  const overrides = Object.entries(settings.rules).flatMap(([id, level]) => {
    const rule = rules.findLast((candidate) => candidate.id === id);
    if (!rule) return unknown(id, ["rules", id]);
    const ratesChanges = rule.each === "change";
    if (level === "off" || level === "error" || RISKS.some((risk) => risk === level) === ratesChanges)
      return [];
    const wanted = ratesChanges ? "low, medium, high, critical or error" : "note, warning or error";
    return [problemAt(path, [...above, "rules", id], `rule ${code(id)} takes off, ${wanted}`)];
  });
  return [
    ...overrides,
    ...settings.waivers.flatMap(({ rule }, index) => unknown(rule, ["waivers", index, "rule"])),
  ];
}
