import { fromMarkdown } from "mdast-util-from-markdown";
import type { RepositoryApi } from "../github/client.js";
import { canWrite } from "../github/people.js";

export const COMMAND_PREFIX = "/kagent-review";

export interface Command {
  readonly name: string;
  readonly words: readonly string[];
}

export interface CommandComment {
  readonly body: string;
  readonly login: string;
  /** Written by the author of the pull request. */
  readonly byAuthor: boolean;
}

/** A command is a whole line outside quotes, lists, code and HTML. The bare prefix means `rerun`. */
export function parseCommands(body: string): Command[] {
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
      return prefix === COMMAND_PREFIX ? [{ name, words }] : [];
    });
}

export async function asksForRerun(api: RepositoryApi, comment: CommandComment): Promise<boolean> {
  if (!comment.byAuthor && !(await canWrite(api, comment.login))) return false;
  return parseCommands(comment.body).some(({ name }) => name === "rerun");
}
