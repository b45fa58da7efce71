import { fromMarkdown } from "mdast-util-from-markdown";

export const COMMAND_PREFIX = "/kagent-review";

export interface Command {
  readonly name: string;
  readonly words: readonly string[];
}

/** A command is a whole line outside quotes, lists, code and HTML. The bare prefix means `rerun`. */
export function parseCommands(body: string): Command[] {
  if (!body.includes(COMMAND_PREFIX)) return [];
  const paragraphs = fromMarkdown(body).children.filter((node) => node.type === "paragraph");
  // Inline code and HTML can span lines too. Each node that is not plain text is blanked out.
  const texts = paragraphs.map(({ children }) =>
    children
      .map((node) => (node.type === "text" ? node.value : node.type === "break" ? "\n" : "\0"))
      .join(""),
  );
  return texts
    .flatMap((text) => text.split("\n"))
    .flatMap((line) => {
      const [prefix, name = "rerun", ...words] = line.trim().split(/\s+/);
      return prefix === COMMAND_PREFIX
        ? [{ name, words: words.map((word) => word.replaceAll("\0", "…")) }]
        : [];
    });
}
