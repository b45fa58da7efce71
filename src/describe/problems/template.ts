import type { TemplateFailure } from "../../model/causes/template.js";
import { pastLimit } from "../../model/limits.js";
import { nearest } from "../../model/nearest.js";
import { code, codeList, type Prose } from "../../model/prose.js";

const RENAMED_IN_V1 = new Map([
  ["AgentName", "AgentTemplateName"],
  ["AgentNamespace", "AgentTemplateNamespace"],
]);

const REASONS: Record<TemplateFailure["is"], (word: string, known: readonly string[]) => Prose> = {
  "too-long": () => pastLimit("prompt size", "its text").slice(0, -1),
  "too-many-steps": () => pastLimit("template steps", "it").slice(0, -1),
  "open-quote": () => "a quote is not closed",
  "open-directive": () => "a `{{` is not closed",
  "open-comment": () => "a comment does not end in `*/}}`",
  "open-parenthesis": () => "a `(` is not closed",
  "single-quotes": () => "text is in single quotes, and Go needs double ones",
  empty: () => "a directive has no value",
  unexpected: (word) => `${code(word)} cannot stand in a directive`,
  "no-space": (word) =>
    `${code(word)} follows a value with no space; call a function as \`include "name/key"\``,
  stray: (word) => `an ${code(`{{${word}}}`)} belongs to nothing`,
  "no-end": () => "an `{{end}}` is missing",
  "outside-range": (word) => `${code(word)} is outside a \`range\``,
  "no-name": (word) => `${code(word)} needs a name in double quotes`,
  "no-function": (word) => `there is no function ${code(word)}; kagent has only \`include\` and Go's own`,
  "no-variable": (word) => `variable ${code(word)} is not defined`,
  "no-template": (word) => `template ${code(word)} is not defined`,
  "range-over-text": () => "`range` is given text, and needs a list",
  "not-a-function": () => "arguments are given to something that is not a function",
  "include-arguments": () => '`include` takes one argument, as in `include "name/key"`',
  "past-end": (word, known) => `${code(word)} reaches past the end of a list of ${known.length}`,
  "dot-moved": (word) =>
    `${code(`.${word}`)} is used where the dot is no longer the agent; write ${code(`$.${word}`)}`,
  "no-field": (word, known) => {
    const renamed = RENAMED_IN_V1.get(word);
    if (renamed && known.includes(renamed))
      return `kagent 1.0 has no ${code(`.${word}`)}; write ${code(`.${renamed}`)}`;
    const meant = nearest(word, known);
    const hint = meant
      ? `did you mean ${code(`.${meant}`)}`
      : `there are ${codeList(known.map((key) => `.${key}`))}`;
    return `there is no ${code(`.${word}`)} (${hint})`;
  },
  "no-fragment": (word, known) => {
    const meant = nearest(word, known, 6);
    const others = known.length > 0 ? ` (they have ${codeList(known)})` : "";
    return `it includes ${code(word)}, which none of its \`dataSources\` has${meant ? ` (did you mean ${code(meant)}?)` : others}`;
  },
  "fragment-twice": (word) => `two of its \`dataSources\` both give ${code(word)}`,
};

export function describeTemplateFailure({ is, word, known }: TemplateFailure): Prose {
  return REASONS[is](word, known);
}
