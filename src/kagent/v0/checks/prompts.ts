import { unique } from "../../../model/collections.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import type { ObjectProblem } from "./object-problem.js";

const STATE_NAME = /^(((app|user|temp):)?[\p{L}_][\p{L}\p{N}_]*|artifact\..*[^?])$/u;
const DIRECTIVE =
  /\{\{-?\s*(include[\s(]|\.(AgentName|AgentNamespace|Description|ToolNames|SkillNames)\b|range \.(Tool|Skill)Names)/;

function stateVariables(text: string): string[] {
  const braced = text.match(/(?<!\{)\{+[^{}]*\}+/g) ?? [];
  return unique(braced.filter((found) => STATE_NAME.test(found.replaceAll(/[{}]/g, "").trim())));
}

export function promptProblems({ object, spec, prompt, runtime }: ResolvedAgent): ObjectProblem[] {
  if (!prompt?.exact || !spec.prompt) return [];
  const { keys, fragments } = spec.prompt;
  const problems: ObjectProblem[] = [];
  const text = object.substituted ? prompt.text.replaceAll(/\$\{\w+\}/g, "") : prompt.text;
  const variables = runtime === "go" ? stateVariables(text) : [];
  if (variables.length > 0)
    problems.push({
      cause: { type: "prompt-variable", variables: prompt.secret ? undefined : variables },
      keys,
    });
  if (fragments.length === 0 && DIRECTIVE.test(prompt.text))
    problems.push({ cause: { type: "template-not-expanded" }, keys });
  return problems;
}
