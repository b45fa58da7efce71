import { LineCounter } from "yaml";
import { lazy } from "../model/collections.js";

/** Gives the line of an offset, counting lines as git does. */
export function lineCounter(text: string): (offset: number) => number {
  const counter = lazy(() => {
    const lines = new LineCounter();
    lines.addNewLine(0);
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) lines.addNewLine(end + 1);
    return lines;
  });
  return (offset) => counter().linePos(offset).line;
}
