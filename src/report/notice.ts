import type { Prose } from "../model/prose.js";
import { heading, paragraph, serialise } from "./nodes.js";

/** Markdown for a message that is not a review, such as a conflict or a failure of our own. */
export function renderNotice(title: Prose, paragraphs: readonly Prose[]): string {
  return serialise([heading(title), ...paragraphs.map(paragraph)]);
}
