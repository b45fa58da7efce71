import type { Rule, RuleExample } from "../catalogue/rule-file.js";
import type { Problem } from "../model/problem.js";
import type { Review } from "../model/review.js";
import type { Organisation } from "../settings/organisation.js";
import { POLICY_PATH } from "../settings/policy-file.js";
import { RULES_FOLDER, SETTINGS_PATH } from "../settings/settings.js";
import { memoryTree } from "../tree/memory-tree.js";
import { readText, type Tree } from "../tree/tree.js";

/** The engine, which is passed in because it runs examples itself. With no base, it lints. */
export type Reviewer = (
  base: Tree | undefined,
  head: Tree,
  around: Organisation & { readonly now: Date },
) => Review;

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
  review: Reviewer,
): string | undefined {
  const { edit, manifests, settings, matches } = example;
  if (edit && !Object.values(filesOf(manifests)).some((text) => text.includes(edit.replace)))
    return "its `edit` finds nothing to replace";
  const own = {
    ...(rule.path && { [`${RULES_FOLDER}${rule.id}.yaml`]: readText(repository, rule.path) ?? "" }),
    ...(settings && { [SETTINGS_PATH]: settings }),
  };
  const policy =
    example.policy === undefined
      ? undefined
      : { name: "policy", tree: memoryTree({ [POLICY_PATH]: example.policy }) };
  const around = { now, policy, repository: "example/agents" };
  const [base, head] = [memoryTree({ ...own, ...filesOf(manifests) }), headOf(example)];
  const { changes, findings } = head
    ? review(base, memoryTree({ ...own, ...head }), around)
    : review(rule.each === "change" ? memoryTree(own) : undefined, base, around);
  const fresh = findings.filter(({ state }) => state === "new");
  const broken = fresh.find(
    (finding) =>
      finding.rule !== rule.id && /^(yaml|rule-failed|settings-invalid|policy-invalid)$/.test(finding.rule),
  );
  if (broken) return broken.message;
  const matched =
    changes.some(({ rules }) => rules.includes(rule.id)) || fresh.some((finding) => finding.rule === rule.id);
  return matched === matches
    ? undefined
    : `the rule ${matched ? "matches, and should not" : "should match, and does not"}`;
}

export function exampleName({ title }: RuleExample, index: number): string {
  return title ?? `example ${index + 1}`;
}

export function exampleProblems(rules: readonly Rule[], tree: Tree, now: Date, review: Reviewer): Problem[] {
  return rules.flatMap((rule) =>
    rule.examples.flatMap((example, index): Problem[] => {
      const failure = exampleFailure(rule, example, tree, now, review);
      if (failure === undefined) return [];
      return [
        {
          rule: "settings-invalid",
          subject: null,
          key: `${rule.id} ${index}`,
          cause: { type: "example-failed", rule: rule.id, example: exampleName(example, index), failure },
          at: { path: rule.path ?? "", document: 0, keys: ["examples", index] },
        },
      ];
    }),
  );
}
