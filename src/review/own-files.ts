import { brokenOnBase, editedPaths, ownFileChanges } from "../compare/own-files.js";
import { keyChanges, policyKeyChanges } from "../compare/settings-keys.js";
import { loweredTools, toolListChanges } from "../compare/tool-lists.js";
import type { Difference } from "../model/difference.js";
import type { Side } from "../model/location.js";
import { fileLine, type Problem } from "../model/problem.js";
import { settingsProblems } from "../policy/judge.js";
import { keyName, writtenKeys } from "../settings/keys.js";
import { isPolicyFile } from "../settings/load-policy.js";
import { isOwnFile } from "../settings/load.js";
import { directionOf } from "../settings/loosening.js";
import { holdsPolicy, type Organisation } from "../settings/organisation.js";
import { POLICY_PATH } from "../settings/policy-file.js";
import { RULES_FOLDER, SETTINGS_PATH, TOOLS_FOLDER } from "../settings/settings.js";
import { isToolListPath } from "../settings/tool-lists.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigsOf, inForce, KEY_OF_FOLDER, type BaseConfigs } from "./base-config.js";
import type { Cache } from "./cache.js";
import { exampleProblems, type Reviewer } from "./examples.js";
import { ruleValueProblems } from "./rule-values.js";

// What a review says about settings, rules and the policy themselves.

export interface OwnFiles {
  readonly differences: readonly Difference[];
  readonly problems: Readonly<Record<Side, readonly Problem[]>>;
  readonly overruled: Readonly<Record<Side, readonly Problem[]>>;
}

interface Input extends Organisation, Readonly<Record<Side, Tree>> {
  readonly now: Date;
  readonly cache: Cache;
}

/** The repository's keys and saved files that would loosen the policy. */
export function overruledSettings(tree: Tree, { own, floor, loaded, isAllowed }: BaseConfigs): Problem[] {
  if (own === floor) return [];
  const problem = (setting: string, allow: string, at: Problem["at"]): Problem => ({
    rule: "setting-overruled",
    subject: null,
    key: setting,
    cause: { type: "setting-overruled", setting, allow },
    at,
  });
  const keys = writtenKeys(loaded.written)
    .filter((key) => !isAllowed(key) && directionOf(key, inForce(floor), inForce(own)) === "wider")
    .map((keys) => problem(keyName(keys), keyName(keys), { path: SETTINGS_PATH, document: 0, keys }));
  const saved = [...KEY_OF_FOLDER].flatMap(([folder, key]) => {
    const first =
      folder === TOOLS_FOLDER
        ? [...own.lists.byPath].find(([, tools]) => loweredTools(undefined, tools).length > 0)?.[0]
        : [...tree.entries.keys()].find((path) => path.startsWith(folder));
    return first && folder !== RULES_FOLDER && !isAllowed([key])
      ? [problem(folder, key, fileLine(first))]
      : [];
  });
  return [...keys, ...saved];
}

/** What is wrong with a repository's settings, and with the policy if it is the repository that holds it. */
export function ownFileProblems({ own, organisation }: BaseConfigs, isPolicy: boolean): Problem[] {
  return settingsProblems({
    problems: [...own.policy.problems, ...(isPolicy ? (organisation?.problems ?? []) : [])],
  });
}

function editedKeys(path: string, before: BaseConfigs, after: BaseConfigs): Difference[] {
  const isSound = ({ loaded, organisation }: BaseConfigs): boolean =>
    ![...loaded.problems, ...(organisation?.problems ?? [])].some(({ at }) => at.path === path);
  if (!isSound(before) || !isSound(after)) return [];
  if (path === POLICY_PATH && before.organisation && after.organisation)
    return policyKeyChanges(before.organisation, after.organisation);
  const written = ({ own, loaded }: BaseConfigs): Parameters<typeof keyChanges>[1] => ({
    ...inForce(own),
    written: loaded.written,
  });
  return path === SETTINGS_PATH ? keyChanges(path, written(before), written(after)) : [];
}

export function reviewOwnFiles(input: Input, configs: BaseConfigs, review: Reviewer): OwnFiles {
  const { base, head, now, cache } = input;
  const isPolicy = holdsPolicy(input);
  const paths = editedPaths(base, head, (path) => isOwnFile(path) || (isPolicy && isPolicyFile(path)));
  // A pull request never supplies its own policy. The head's is read only to see what it would do.
  const proposed = paths.length > 0 ? baseConfigsOf(head, input, now, cache) : configs;
  const brokenPolicy = isPolicy ? (configs.organisation?.problems ?? []) : [];
  const edits = paths.flatMap((path) =>
    isToolListPath(path)
      ? toolListChanges(base, head, path, configs.own.rules)
      : ownFileChanges(base, head, path, editedKeys(path, configs, proposed)).map((change) =>
          isOwnFile(path) ? change : { ...change, editsPolicy: true },
        ),
  );
  const editedRules = isPolicy
    ? proposed.organisation?.rules.filter(({ path = "" }) => paths.includes(path))
    : [];
  return {
    differences: [...edits, ...brokenOnBase([...configs.own.policy.problems, ...brokenPolicy])],
    problems: {
      base: [...ownFileProblems(configs, isPolicy), ...ruleValueProblems(configs.own.policy)],
      head: [
        ...ownFileProblems(proposed, isPolicy),
        ...ruleValueProblems(proposed.own.policy, paths),
        ...exampleProblems(editedRules ?? [], head, now, review),
      ],
    },
    overruled: { base: overruledSettings(base, configs), head: overruledSettings(head, proposed) },
  };
}
