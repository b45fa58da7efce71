import { InvalidArgumentError } from "commander";
import { nearest } from "../model/nearest.js";
import { TOOL_CLASSES, type ToolClass } from "../model/tool.js";

// A filter that can match nothing would answer "nobody", which is the answer that an auditor hopes for.

export function toolClasses(text: string, earlier: readonly ToolClass[] = []): ToolClass[] {
  const classes = text.split(",").map((word) => {
    const found = TOOL_CLASSES.find((each) => each === word.trim());
    if (found) return found;
    const meant = nearest(word, TOOL_CLASSES, 3);
    throw new InvalidArgumentError(
      meant ? `Did you mean ${meant}?` : `The classes are ${TOOL_CLASSES.join(", ")}.`,
    );
  });
  return [...earlier, ...classes];
}

export function onePattern(text: string, earlier?: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give a name or a pattern.");
  if (earlier !== undefined)
    throw new InvalidArgumentError("Give it once. For several, write '{one,other}'.");
  if (/^[^{]*,/.test(text)) throw new InvalidArgumentError("For several, write '{one,other}'.");
  return text;
}

export function hostPattern(text: string, earlier?: string): string {
  if (/\/|^[^:]*:\d+$/.test(text))
    throw new InvalidArgumentError("Give the host alone, with no scheme, port or path.");
  return onePattern(text, earlier);
}
