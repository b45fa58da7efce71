import { unique } from "../../../model/collections.js";
import { code, codeList } from "../../../model/prose.js";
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
  if (variables.length > 0) {
    const found = prompt.secret ? "a word in braces" : codeList(variables);
    const message = `The Go runtime takes ${found} in the prompt for conversation state, and every turn fails when it is not set.`;
    problems.push({
      rule: "prompt-variable",
      keys,
      message,
      fix: "Write it as `<name>`, or as `{name?}` if it may be empty.",
    });
  }
  if (fragments.length === 0 && DIRECTIVE.test(prompt.text)) {
    const message = `The prompt has template directives but no ${code("promptTemplate.dataSources")}, so the model gets them as text.`;
    problems.push({
      rule: "template-not-expanded",
      keys,
      message,
      fix: "Add a data source: kagent expands a template only when it has one.",
    });
  }
  return problems;
}
