import type { ClusterObject } from "../../cluster/cluster.js";
import { unique } from "../../model/collections.js";
import type { KeyPath } from "../../model/location.js";
import type { Prompt } from "../v0/resolve/prompt.js";
import type { ObjectProblem } from "./object-problem.js";

const STATE_NAME = /^(((app|user|temp):)?[\p{L}_][\p{L}\p{N}_]*|artifact\..*[^?])$/u;
const DIRECTIVE =
  /\{\{-?\s*(include[\s(]|\.(Agent(Template)?Name(space)?|Description|ToolNames|SkillNames)\b|range \.(Tool|Skill)Names)/;

/** The words in braces that a runtime may look up in conversation state. */
export function promptVariables(object: ClusterObject, prompt: Prompt): string[] {
  if (!prompt.exact || !prompt.text.includes("{")) return [];
  const text = object.substituted ? prompt.text.replaceAll(/\$\{\w+\}/g, "") : prompt.text;
  const braced = text.match(/(?<!\{)\{+[^{}]*\}+/g) ?? [];
  return unique(braced.filter((found) => STATE_NAME.test(found.replaceAll(/[{}]/g, "").trim())));
}

/** What in a rendered prompt does not mean what it seems to. The Go runtime looks words in braces up in every release. */
export function promptProblems(
  object: ClusterObject,
  prompt: Prompt,
  { keys, isTemplated, isGo }: { keys: KeyPath; isTemplated: boolean; isGo: boolean },
): ObjectProblem[] {
  if (!prompt.exact) return [];
  const problems: ObjectProblem[] = [];
  const variables = isGo ? promptVariables(object, prompt) : [];
  if (variables.length > 0)
    problems.push({
      cause: { type: "prompt-variable", variables: prompt.secret ? undefined : variables },
      keys,
    });
  if (!isTemplated && DIRECTIVE.test(prompt.text))
    problems.push({ cause: { type: "template-not-expanded" }, keys });
  return problems;
}
