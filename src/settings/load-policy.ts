import type { Rule } from "../catalogue/rule-file.js";
import { fileLine } from "../model/problem.js";
import { code } from "../model/prose.js";
import { recordAt, type Fields } from "../model/values.js";
import type { Tree } from "../tree/tree.js";
import { isRuleFile, loadRules, ruleNameProblems } from "./load.js";
import { readOwnFile, type FileProblem } from "./own-file.js";
import { nameMatcher } from "./patterns.js";
import { POLICY_PATH, POLICY_RULES_FOLDER, PolicyFile } from "./policy-file.js";

export interface LoadedPolicy {
  /** With a problem in `policy.yml`, these two keep only its approvers, if those can be read. */
  readonly file: PolicyFile;
  readonly written: Fields;
  readonly rules: readonly Rule[];
  readonly problems: readonly FileProblem[];
}

export function isPolicyFile(path: string): boolean {
  return path === POLICY_PATH || isRuleFile(POLICY_RULES_FOLDER, path);
}

export function matchesRepository(patterns: readonly string[], name: string | undefined): boolean {
  return name !== undefined && nameMatcher(patterns.map((each) => each.toLowerCase()))(name.toLowerCase());
}

/** The patterns of the repositories that deploy together with one. */
export function linkedPatterns({ together }: Pick<PolicyFile, "together">, repository: string): string[] {
  return together.filter((group) => matchesRepository(group, repository)).flat();
}

/** The fix of a broken policy still needs the people that it names. */
function salvaged(written: unknown): Pick<LoadedPolicy, "file" | "written"> {
  const kept = { approvals: recordAt(written, "approvals") };
  const { data } = PolicyFile.safeParse(kept);
  return data ? { file: data, written: kept } : { file: PolicyFile.parse({}), written: {} };
}

/** `root` is where the policy's repository stands in the tree. */
export function loadPolicy(tree: Tree, root = ""): LoadedPolicy {
  const path = root + POLICY_PATH;
  const own = loadRules(tree, root + POLICY_RULES_FOLDER);
  const { rules } = own;
  if (!tree.entries.has(path)) {
    const cause = tree.entries.has(`${root}policy.yaml`)
      ? `it is missing; rename ${code("policy.yaml")} to it`
      : "it is missing";
    return { ...salvaged({}), rules, problems: [{ at: fileLine(path), cause }, ...own.problems] };
  }
  const { value: file, written = {}, problems = [] } = readOwnFile(tree, path, PolicyFile);
  const all = file
    ? [
        ...ruleNameProblems(file, own, path),
        ...file.repositories.flatMap((entry, index) =>
          ruleNameProblems(entry, own, path, ["repositories", index]),
        ),
      ]
    : problems;
  return {
    ...(file && all.length === 0 ? { file, written } : salvaged(written)),
    rules,
    problems: [...all, ...own.problems],
  };
}
