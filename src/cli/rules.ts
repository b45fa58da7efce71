import { jsonText } from "../report/json.js";
import { plainText } from "../report/plain.js";
import { ruleListMarkdown, ruleListText, ruleMarkdown, ruleText } from "../report/rules.js";
import { findRules, rulesInForce, runExample, type RuleInForce } from "../queries/rules.js";
import { exampleName } from "../review/examples.js";
import { withPolicyFiles } from "../review/invalid-policy.js";
import { withRepositoryNames } from "../tree/mounts.js";
import { currentRoot, localTree } from "../tree/named-paths.js";
import type { Tree } from "../tree/tree.js";
import type { PolicyListOptions } from "./organisation-options.js";
import { organisationOf } from "./organisation.js";
import type { ListOptions } from "./output.js";
import { withProgress } from "./progress.js";

export function rulesCommand(id: string | undefined, options: PolicyListOptions): void {
  const { repo = currentRoot(), format } = options;
  const [tree, organisation] = [localTree(repo), organisationOf(repo, options)];
  const inForce = rulesInForce(tree, new Date(), organisation);
  for (const warning of inForce.flatMap(({ warnings = [] }) => warnings))
    console.error(`warning: ${plainText(warning)}`);
  if (id === "test") {
    testRules(inForce, withPolicyFiles(tree, organisation), format);
    return;
  }
  const all = inForce.map((rule) => (rule.path ? { ...rule, path: withRepositoryNames(rule.path) } : rule));
  // The repository's own comes first.
  const named = id === undefined ? undefined : findRules(all, id).reverse();
  if (format === "json") process.stdout.write(jsonText({ schemaVersion: 1, rules: named ?? all }));
  else if (format === "markdown")
    process.stdout.write(named?.map((rule) => ruleMarkdown(rule)).join("\n") ?? ruleListMarkdown(all));
  else process.stdout.write(named?.map(ruleText).join("\n") ?? ruleListText(all));
}

function testRules(rules: readonly RuleInForce[], tree: Tree, format: ListOptions["format"]): void {
  const results = withProgress("Running the examples", () =>
    rules.flatMap((rule) =>
      rule.examples.map((example, index) => ({
        rule: rule.id,
        example: exampleName(example, index),
        failure: runExample(rule, example, tree, new Date()) ?? null,
      })),
    ),
  );
  const failed = results.filter(({ failure }) => failure !== null);
  process.exitCode = failed.length > 0 ? 1 : 0;
  if (format === "json") {
    process.stdout.write(jsonText({ schemaVersion: 1, results }));
    return;
  }
  for (const { id } of rules.filter(({ examples }) => examples.length === 0))
    console.log(plainText(`${id}: it has no examples`));
  for (const { rule, example, failure } of failed)
    console.log(plainText(`FAIL ${rule}, ${example}: ${failure ?? ""}`));
  console.log(`examples: ${results.length - failed.length} passed, ${failed.length} failed`);
}
