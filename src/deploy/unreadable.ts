import type { SyntaxFault } from "../manifests/parse.js";
import { fileLine, type Problem } from "../model/problem.js";

export function unreadableProblem(path: string, { line, cause, key, pastLimit }: SyntaxFault): Problem {
  const message = pastLimit ? `This file is not read. ${cause}` : `kubectl cannot read this file: ${cause}.`;
  const fix = pastLimit
    ? "Split or simplify it."
    : "Mend the YAML. Until then, what the file says is not reviewed.";
  return { rule: "yaml", subject: null, key, message, fix, at: fileLine(path, line) };
}
