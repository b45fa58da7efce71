import { parseYaml } from "../manifests/parse.js";
import { compareText } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { code } from "../model/prose.js";
import { redact } from "../model/secrets.js";
import { isRecord, listAt, recordAt, textAt, valueAt, type Fields } from "../model/values.js";
import { parseJson, readToolList } from "./tool-lists.js";

// From what MCP clients, curl and kubectl print to the content of a saved tool list.

const FIRST_KEYS = ["name", "description"];

/** The data of each server-sent event. */
function eventData(text: string): string[] {
  return text.split("\n\n").map((event) =>
    event
      .split("\n")
      .flatMap((line) => (line.startsWith("data:") ? line.slice("data:".length) : []))
      .join("\n"),
  );
}

function messagesIn(text: string): unknown[] {
  const whole = parseJson(text);
  if (whole !== undefined) return [whole].flat();
  const replies = [...eventData(text), ...text.split("\n").filter((line) => /^[{[]/.test(line))]
    .flatMap((part) => (part === "" ? [] : parseJson(part)))
    .filter(isRecord);
  return replies.length > 0 ? replies : parseYaml(text).documents.map(({ value }) => value);
}

function fromKubectl(objects: readonly unknown[], server: string): Fields {
  const nameOf = (object: unknown): string =>
    `${textAt(object, "metadata", "namespace")}/${textAt(object, "metadata", "name")}`;
  const named = objects.filter((object) => nameOf(object) === server);
  if (named.length === 0) throw new InputError(`The input has objects of Kubernetes, but not ${server}.`);
  const tools = named
    .map((each) => listAt(each, "status", "discoveredTools"))
    .find(({ length }) => length > 0);
  if (tools) return { tools };
  throw new InputError(
    `${server} has no \`status.discoveredTools\`. Wait until kagent has reached it, or pipe in its reply to \`tools/list\`.`,
  );
}

/** Pages are joined when the last of them is there. */
function fromReplies(messages: readonly unknown[]): Fields {
  const pages = messages
    .map((message) => valueAt(message, "result") ?? message)
    .filter((result) => valueAt(result, "tools") !== undefined);
  const last = pages.at(-1);
  if (last === undefined) {
    const error = messages.map((message) => valueAt(message, "error")).find(Boolean);
    if (!error)
      throw new InputError(
        "The input holds no whole result of `tools/list`, no JSON-RPC reply with one, and no output of `kubectl get -o yaml`.",
      );
    const reason = typeof error === "string" ? error : textAt(error, "message");
    throw new InputError(`The input is an error reply: ${code(redact(reason))}.`);
  }
  if (pages.slice(0, -1).some((page) => !textAt(page, "nextCursor")))
    throw new InputError("The input holds more than one whole list of tools. Give one.");
  if (textAt(last, "nextCursor"))
    throw new InputError(
      "The input ends in a page with `nextCursor`, so tools are missing. Give the replies for all pages, one on each line.",
    );
  return pages.length === 1 ? recordAt(last) : { tools: pages.flatMap((page) => valueAt(page, "tools")) };
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isRecord(value)) return value;
  const place = (key: string): number =>
    FIRST_KEYS.includes(key) ? FIRST_KEYS.indexOf(key) : FIRST_KEYS.length;
  return Object.fromEntries(
    Object.entries(value)
      .sort(([a], [b]) => place(a) - place(b) || compareText(a, b))
      .map(([key, each]) => [key, withSortedKeys(each)]),
  );
}

/** The same tools give the same value, in whatever order they came. `server` is `NAMESPACE/NAME`. */
export function importedTools(input: string, server: string): unknown[] {
  if (input.trim() === "") throw new InputError("The input is empty.");
  const messages = messagesIn(input.replace(/\r\n?/g, "\n"));
  const objects = messages
    .filter((message) => textAt(message, "apiVersion"))
    .flatMap((object) => (textAt(object, "kind").endsWith("List") ? listAt(object, "items") : [object]));
  const result = objects.length > 0 ? fromKubectl(objects, server) : fromReplies(messages);
  const list = readToolList(result, "");
  if (typeof list === "string") throw new InputError(`The input cannot be used: ${redact(list)}.`);
  if (list.size === 0)
    throw new InputError(
      "The input lists no tools. A server may answer so to a caller that it does not know.",
    );
  return listAt(result, "tools")
    .toSorted((a, b) => compareText(textAt(a, "name"), textAt(b, "name")))
    .map(withSortedKeys);
}
