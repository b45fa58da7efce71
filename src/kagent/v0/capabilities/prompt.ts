import type { DataKey, Grant } from "../../../model/capability.js";
import { fingerprint } from "../../../model/hash.js";
import { code } from "../../../model/prose.js";
import { nameOf } from "../../../model/subject.js";
import type { Prompt } from "../resolve/prompt.js";

export function promptGrant({ text, secret, parts }: Prompt, source: DataKey | undefined): Grant {
  const contentOf = (written: string): string => (secret ? fingerprint(written) : written);
  const content = contentOf(text);
  const where =
    source &&
    `Secret ${code(nameOf(source.subject))}${source.key === undefined ? "" : `, key ${code(source.key)}`}`;
  return {
    kind: "prompt",
    item: "systemMessage",
    key: [],
    values: secret && where ? [content, where] : [content],
    at: parts[0].at,
    parts: parts.map((part) => ({ content: contentOf(part.text), at: part.at })),
    source,
    text: secret ? undefined : text,
  };
}
