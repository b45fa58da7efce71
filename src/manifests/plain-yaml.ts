import {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
  type ScalarEvent,
} from "js-yaml";
import type { KeyPath } from "../model/location.js";
import { lineCounter } from "./lines.js";
import { keyText, plainScalar } from "./scalars.js";

// Nearly every manifest is plain YAML: no anchor, tag, repeated key or fault. js-yaml reads that many times faster
// than `yaml`, which reads all the rest and explains what is wrong with it.

/** Where the two parsers differ, from each other or from kubectl. */
const UNUSUAL = [
  // Tabs, controls, odd spaces and odd line ends.
  /[^\n -~\u00a1-\u2027\u202a-\ufefe]/,
  // Directives, end marks, and keys that are explicit or empty.
  /\n(?:%|\.\.\.|[ -]*[?:](?: |\n|$))/,
  // A block of text that states its indentation, or keeps its blank lines.
  /[|>]-?[+\d][-+\d]? *(?:[#\n]|$)/,
  // An escaped line end before a blank line.
  /\\\n *\n/,
];
const DEEPEST = 50;
/** kubectl refuses a key that is not much longer. */
const LONGEST_KEY = 1000;
const ABSENT = -1;

class NotPlain extends Error {}
// Thrown often, and a stack trace is slow to take.
const NOT_PLAIN = new NotPlain();

interface Stream {
  readonly text: string;
  readonly events: readonly Event[];
  next: number;
}

function streamOf(written: string): Stream {
  // The first line is then like any other.
  const text = `\n${written.replaceAll("\r\n", "\n")}`;
  if (UNUSUAL.some((pattern) => pattern.test(text))) throw NOT_PLAIN;
  return { text, events: parseEvents(text, { maxDepth: DEEPEST }), next: 0 };
}

function ifPlain<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof NotPlain || error instanceof YAMLException) return undefined;
    throw error;
  }
}

/** Steps past the end of a map, list or document, if that comes next. */
function ends(stream: Stream): boolean {
  const isEnd = stream.events[stream.next]?.type === EVENT_ID.POP;
  if (isEnd) stream.next += 1;
  return isEnd;
}

function scalarOf(text: string, event: ScalarEvent, inBrackets: boolean): unknown {
  const written = getScalarValue(text, event);
  // js-yaml joins a block line by line, and V8 would keep all the pieces. A copy takes a third of the memory.
  if (event.style >= SCALAR_STYLE.LITERAL_BLOCK) return Buffer.from(written).toString();
  if (event.style !== SCALAR_STYLE.PLAIN) return written;
  const value = plainScalar(written);
  if (inBrackets && written.includes("?")) throw NOT_PLAIN;
  if (typeof value === "number" && !Number.isFinite(value)) throw NOT_PLAIN;
  return value;
}

/** js-yaml lets a key follow a quoted value on its line. */
function startsLine({ text, events, next }: Stream): boolean {
  const key = events[next];
  if (key?.type !== EVENT_ID.SCALAR) return false;
  let at = key.valueStart - (key.style === SCALAR_STYLE.PLAIN ? 1 : 2);
  while (text[at] === " " || text[at] === "-") at -= 1;
  return text[at] === "\n";
}

function readValue(stream: Stream, inBrackets = false): unknown {
  const event = stream.events[stream.next++];
  if (!event || !("tagStart" in event) || event.tagStart !== ABSENT || event.anchorStart !== ABSENT)
    throw NOT_PLAIN;
  if (event.type === EVENT_ID.SCALAR) return scalarOf(stream.text, event, inBrackets);
  const isFlow = event.style === COLLECTION_STYLE.FLOW;
  if (event.type === EVENT_ID.SEQUENCE) {
    const items: unknown[] = [];
    while (!ends(stream)) items.push(readValue(stream, isFlow));
    return items;
  }
  const fields: Record<string, unknown> = {};
  while (!ends(stream)) {
    if (!isFlow && !startsLine(stream)) throw NOT_PLAIN;
    const key = keyText(readValue(stream, isFlow));
    if (key === undefined || key === "<<" || key.length > LONGEST_KEY || key in fields) throw NOT_PLAIN;
    fields[key] = readValue(stream, isFlow);
  }
  return fields;
}

function readDocument(stream: Stream): unknown {
  const { text, events } = stream;
  const root = events[++stream.next];
  const value = readValue(stream);
  // They also differ on a document that is indented, or is only text.
  const isUsual =
    root && "start" in root ? text[root.start - 1] === "\n" : value === null && !text.includes(" ---");
  if (!isUsual || !ends(stream)) throw NOT_PLAIN;
  return value;
}

/** The value of each document. Undefined when the text is not plain. */
export function readPlainYaml(text: string): unknown[] | undefined {
  return ifPlain(() => {
    const stream = streamOf(text);
    const documents: unknown[] = [];
    while (stream.next < stream.events.length) documents.push(readDocument(stream));
    return documents;
  });
}

/** Where the next value starts. A block of text, or an empty value, does not say. */
function offsetOfNext({ events, next }: Stream): number {
  const event = events[next];
  if (event && "start" in event) return event.start;
  if (event?.type !== EVENT_ID.SCALAR || event.style >= SCALAR_STYLE.LITERAL_BLOCK) throw NOT_PLAIN;
  if (event.valueStart === ABSENT) throw NOT_PLAIN;
  return event.valueStart;
}

/** Moves to the value at `key`, and gives where its entry starts. */
function enter(stream: Stream, key: string | number): number | undefined {
  const type = stream.events[stream.next++]?.type;
  if (type !== EVENT_ID.MAPPING && type !== EVENT_ID.SEQUENCE) return undefined;
  for (let index = 0; !ends(stream); index += 1) {
    const start = { ...stream };
    const own = type === EVENT_ID.MAPPING ? keyText(readValue(stream)) : index;
    if (own === key) return offsetOfNext(start);
    readValue(stream);
  }
  return undefined;
}

/** For a plain text: finds the line of a key path, or of the nearest key above it that is there. */
export function plainLineFinder(text: string): (document: number, keys: KeyPath) => number | undefined {
  const indexed = ifPlain(() => {
    const stream = streamOf(text);
    const starts: number[] = [];
    for (; stream.next < stream.events.length; readDocument(stream)) starts.push(stream.next + 1);
    return { stream, starts, lineAt: lineCounter(stream.text) };
  });
  return (document, keys) =>
    ifPlain(() => {
      const next = indexed?.starts[document];
      if (!indexed || next === undefined) return undefined;
      const stream = { ...indexed.stream, next };
      let offset = offsetOfNext(stream);
      for (const key of keys) {
        const found = enter(stream, key);
        if (found === undefined) break;
        offset = found;
      }
      return indexed.lineAt(offset) - 1;
    });
}
