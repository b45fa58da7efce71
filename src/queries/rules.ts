import { builtInRules } from "../catalogue/built-in-rules.js";
import type { Rule, RuleExample } from "../catalogue/rule-file.js";
import { InputError } from "../model/errors.js";
import { nearest } from "../model/nearest.js";
import { policyOf } from "../policy/policy.js";
import { loadSettings } from "../settings/load.js";
import { SETTINGS_PATH } from "../settings/settings.js";
import { memoryTree } from "../tree/memory-tree.js";
import { findLines } from "../manifests/locate.js";
import { readText, type Tree } from "../tree/tree.js";
import { lint } from "../review/lint.js";
import { review } from "../review/review.js";

/** A rule, with what the repository's settings make of it. */
export interface RuleInForce extends Rule {
  readonly level: string;
}

/** The built-in rules and the tree's own. A file that cannot be used is an error here, as nothing else would say so. */
export function rulesInForce(tree: Tree, now: Date): RuleInForce[] {
  const loaded = loadSettings(tree);
  const [fault] = policyOf(loaded, now).problems;
  if (fault)
    throw new InputError(
      `${fault.at.path}:${findLines(tree, [fault.at]).get(fault.at) ?? 1}: ${fault.cause}`,
    );
  const overrides = new Map(Object.entries(loaded.settings.rules));
  return [...builtInRules(), ...loaded.rules].map((rule) => ({
    ...rule,
    level: overrides.get(rule.id) ?? rule.risk ?? rule.severity ?? "",
  }));
}

/** A repository's rule may have the id of a built-in one, and then both run. */
export function findRules<Found extends Rule>(rules: readonly Found[], id: string): Found[] {
  const found = rules.filter((each) => each.id === id);
  if (found.length > 0) return found;
  const meant = nearest(
    id,
    rules.map((each) => each.id),
    3,
  );
  throw new InputError(`There is no rule ${id}.${meant ? ` Did you mean ${meant}?` : ""}`);
}

type Files = Readonly<Record<string, string>>;

function filesOf(manifests: string | Files): Files {
  return typeof manifests === "string" ? { "agents.yaml": manifests } : manifests;
}

function headOf({ manifests, edit, after }: RuleExample): Files | undefined {
  if (after !== undefined) return filesOf(after);
  return (
    edit &&
    Object.fromEntries(
      Object.entries(filesOf(manifests)).map(([path, text]) => [
        path,
        text.replace(edit.replace, () => edit.with),
      ]),
    )
  );
}

/** Runs an example through the whole engine, with the rule's own file and no other of the repository's. Gives why it fails. */
export function exampleFailure(
  rule: Rule,
  example: RuleExample,
  repository: Tree,
  now: Date,
): string | undefined {
  const { edit, manifests, settings, matches } = example;
  if (edit && !Object.values(filesOf(manifests)).some((text) => text.includes(edit.replace)))
    return "its `edit` finds nothing to replace";
  const own = {
    ...(rule.path && { [rule.path]: readText(repository, rule.path) ?? "" }),
    ...(settings && { [SETTINGS_PATH]: settings }),
  };
  const [base, head] = [memoryTree({ ...own, ...filesOf(manifests) }), headOf(example)];
  const { changes, findings } = head
    ? review({ base, head: memoryTree({ ...own, ...head }), now })
    : rule.each === "change"
      ? review({ base: memoryTree(own), head: base, now })
      : lint({ tree: base, now });
  const fresh = findings.filter(({ state }) => state === "new");
  const broken = fresh.find(
    (finding) => finding.rule !== rule.id && /^(yaml|rule-failed|settings-invalid)$/.test(finding.rule),
  );
  if (broken) return broken.message;
  const matched =
    changes.some(({ rules }) => rules.includes(rule.id)) || fresh.some((finding) => finding.rule === rule.id);
  return matched === matches
    ? undefined
    : `the rule ${matched ? "matches, and should not" : "should match, and does not"}`;
}
