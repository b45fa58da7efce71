import { expect, test } from "vitest";
import { parseCommands } from "../../src/gate/commands.js";

test.each([
  "/kagent-review",
  "/kagent-review rerun",
  "Fixed.\r\n/kagent-review  rerun \r\nThanks",
  "> Why?\n\n/kagent-review",
])("%j asks for a re-run", (body) => expect(parseCommands(body)).toEqual([{ name: "rerun", words: [] }]));

test.each([
  "> /kagent-review rerun",
  "> Try\n/kagent-review rerun",
  "```\n/kagent-review rerun\n```",
  "    /kagent-review rerun",
  "`a\n/kagent-review rerun\nb`",
  "<!--\n\n/kagent-review rerun\n\n-->",
  "See <!--\n/kagent-review rerun\n-->",
  "Try /kagent-review rerun",
  "**Never** /kagent-review rerun",
  "/kagent-reviewer",
])("quoted-command: %j is no command", (body) => expect(parseCommands(body)).toEqual([]));
