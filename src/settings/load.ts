import { basename } from "node:path/posix";
import { builtInRules } from "../catalogue/built-in-rules.js";
import { RuleFile, type Rule } from "../catalogue/rule-file.js";
import type { KeyPath } from "../model/location.js";
import { nearest } from "../model/nearest.js";
import { fileLine } from "../model/problem.js";
import { code } from "../model/prose.js";
import { RISKS } from "../model/risk.js";
import type { Tree } from "../tree/tree.js";
import { problemAt, readOwnFile, type FileProblem } from "./own-file.js";
import { DEFAULT_SETTINGS, OWN_FOLDER, RULES_FOLDER, Settings, SETTINGS_PATH } from "./settings.js";

export interface LoadedSettings {
  /** The defaults, if the file has a fault. */
  readonly settings: Settings;
  /** The repository's own rules, without those that have a fault. */
  readonly rules: readonly Rule[];
  readonly problems: readonly FileProblem[];
}

const MISSPELT_PATH = ".github/kagent-review.yaml";

/** Settings, rules and saved cluster state: the files that decide how a review comes out. */
export function isOwnFile(path: string): boolean {
  return path === SETTINGS_PATH || path === MISSPELT_PATH || path.startsWith(OWN_FOLDER);
}

export function loadSettings(tree: Tree): LoadedSettings {
  const rulePaths = [...tree.entries.keys()].filter(
    (path) => path.startsWith(RULES_FOLDER) && /\.ya?ml$/.test(path),
  );
  const rules: Rule[] = [];
  const problems: FileProblem[] = [];
  for (const path of rulePaths) {
    const id = ruleId(path);
    const file = readOwnFile(tree, path, RuleFile);
    if (file.problems) problems.push(...file.problems);
    else if (!file.value.when) problems.push(problemAt(path, [], "`when` is missing"));
    else if (rules.some((rule) => rule.id === id))
      problems.push(problemAt(path, [], `another file is rule ${code(id)} too`));
    else rules.push({ ...file.value, id, path });
  }
  if (tree.entries.has(MISSPELT_PATH)) {
    problems.push({
      at: fileLine(MISSPELT_PATH),
      cause: `it is not read; rename it to ${code(SETTINGS_PATH)}`,
    });
  }
  if (!tree.entries.has(SETTINGS_PATH)) return { settings: DEFAULT_SETTINGS, rules, problems };

  const file = readOwnFile(tree, SETTINGS_PATH, Settings);
  const settingsFaults =
    file.problems ?? ruleNameFaults(file.value, [...builtInRules(), ...rules], rulePaths.map(ruleId));
  const settings = file.value && settingsFaults.length === 0 ? file.value : DEFAULT_SETTINGS;
  return { settings, rules, problems: [...problems, ...settingsFaults] };
}

function ruleId(path: string): string {
  return basename(path).replace(/\.ya?ml$/, "");
}

function ruleNameFaults(
  settings: Settings,
  rules: readonly Rule[],
  ownIds: readonly string[],
): FileProblem[] {
  const ids = [...rules.map(({ id }) => id), ...ownIds];
  const unknown = (id: string, keys: KeyPath): FileProblem[] => {
    if (ids.includes(id)) return [];
    const meant = nearest(id, ids, 3);
    return [
      problemAt(
        SETTINGS_PATH,
        keys,
        `there is no rule ${code(id)}${meant ? `; did you mean ${code(meant)}?` : ""}`,
      ),
    ];
  };
  const overrides = Object.entries(settings.rules).flatMap(([id, level]) => {
    const rule = rules.findLast((candidate) => candidate.id === id);
    if (!rule) return unknown(id, ["rules", id]);
    if (level === "off" || RISKS.some((risk) => risk === level) === (rule.each === "change")) return [];
    const wanted = rule.each === "change" ? "low, medium, high or critical" : "note, warning or error";
    return [problemAt(SETTINGS_PATH, ["rules", id], `rule ${code(id)} takes off, ${wanted}`)];
  });
  return [
    ...overrides,
    ...settings.waivers.flatMap(({ rule }, index) => unknown(rule, ["waivers", index, "rule"])),
  ];
}
