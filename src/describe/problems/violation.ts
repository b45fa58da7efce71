import type { SchemaRefusal } from "../../model/causes/admission.js";
import type { KeyPath } from "../../model/location.js";
import { code, codeList, count, type Prose } from "../../model/prose.js";
import { schemaPath } from "../../model/schema-path.js";
import {
  CONSTRAINT_WORDS,
  FORMAT_WORDS,
  HABIT_WORDS,
  LABEL_FORM,
  REPLACEMENT_WORDS,
  TYPE_WORDS,
  type ViolationText,
} from "./schema-phrases.js";

export function describeViolation({ violation, kind, keys, found }: SchemaRefusal): ViolationText {
  const [field, key, parent] = [code(schemaPath(keys)), code(String(keys.at(-1))), keys.slice(0, -1)];
  const unknown = `${key} is not a field ${placeIn("of", parent)}`;
  const must = (demand: Prose): ViolationText => [
    `${field} must ${demand}${found.items === undefined ? "" : ` and has ${found.items}`}`,
    `Change it to ${demand}.`,
  ];
  switch (violation.type) {
    case "unknown-field": {
      const { fields = [] } = violation;
      return [
        unknown,
        `Remove it.${fields.length > 0 ? ` The fields here are ${codeList(fields, 15)}.` : ""}`,
      ];
    }
    case "replaced-field":
      return [
        `${unknown} (kagent takes ${REPLACEMENT_WORDS[violation.by]})`,
        `Write ${REPLACEMENT_WORDS[violation.by]}.`,
      ];
    case "misspelt-field":
      return [
        didYouMean(unknown, violation.meant),
        `${violation.alreadySet ? "Merge it into" : "Rename it to"} ${code(violation.meant)}.`,
      ];
    case "misplaced-field": {
      const home = placeIn("under", violation.home);
      return [`${unknown} (it belongs ${home})`, `Move it ${home}.`];
    }
    case "habit": {
      const [clause, fix] = HABIT_WORDS[violation.name];
      return [`${field} ${clause}`, fix];
    }
    case "choice-missing":
      return [`${code(schemaPath(parent))} has none of ${codeList(violation.fields)}`, "Add one of them."];
    case "needed-by":
      return [
        `${code(violation.field)} is set without ${key}`,
        `Add ${key}, or remove ${code(violation.field)}.`,
      ];
    case "authorization-taken":
      return [`\`headersFrom\` and ${code(violation.by)} both set \`Authorization\``, "Keep one of them."];
    case "unquoted-n":
      return [`${unknown} (kubectl reads a bare \`n\` as false)`, 'Write `"n"` in quotes.'];
    case "missing-field":
      return [`${field} is missing`, `Add ${key}.`];
    case "wrong-type": {
      const wanted = TYPE_WORDS[violation.expected] ?? violation.expected;
      return [
        `${field} must be ${wanted} and is ${TYPE_WORDS[found.type] ?? ""}`,
        retype(keys, found.type, violation.expected) ?? `Write it as ${wanted}.`,
      ];
    }
    case "wrong-format":
      return must(FORMAT_WORDS[violation.format]);
    case "out-of-range": {
      const { side, limit, unit } = violation;
      return must(unit ? `have at ${side} ${count(limit, unit)}` : `be at ${side} ${limit}`);
    }
    case "not-in-enum": {
      const { value, options, meant } = violation;
      return misspelling(
        `${field} cannot be ${value ? code(value) : "this value"}`,
        meant,
        `Choose among ${codeList(options, options.length)}.`,
      );
    }
    case "exclusive-fields":
      return [`${codeList(violation.fields)} are both set`, "Keep one of them."];
    case "repeated-item":
      return [
        `two items of ${code(String(keys.at(-2)))} ${violation.fields.length > 0 ? `have the same ${codeList(violation.fields)}` : "are the same"}`,
        "Keep one of them.",
      ];
    case "invalid-key":
      return [
        `${key} cannot be a key of ${code(String(keys.at(-2)))}`,
        `Use ${LABEL_FORM}, after an optional \`domain/\`.`,
      ];
    case "unserved-version":
      return [
        `kagent serves no ${kind} at ${code(violation.apiVersion)}`,
        `Write \`apiVersion: ${violation.served}\`.`,
      ];
    case "misspelt-kind":
      return [
        didYouMean(`kagent has no kind ${code(kind)}`, violation.meant),
        `Write \`kind: ${violation.meant}\`.`,
      ];
    case "constraint":
      return CONSTRAINT_WORDS[violation.name];
    case "tool-type-missing":
      return [
        "a tool has no `type`",
        violation.meant ? `Add \`type: ${violation.meant}\`.` : "Add `type: McpServer` or `type: Agent`.",
      ];
    case "tool-block-missing":
      return [`a tool of \`type: ${violation.toolType}\` has no ${key}`, `Add ${key}, or change \`type\`.`];
    case "tool-block-misplaced":
      return [
        `${key} is set on a tool whose \`type\` is not \`${violation.toolType}\``,
        `Give it an entry of its own, with \`type: ${violation.toolType}\`.`,
      ];
    case "approval-not-granted":
      return misspelling(
        `\`requireApproval\` names ${code(violation.tool)}, which is not in the entry's \`toolNames\``,
        violation.meant,
        "Add it to `toolNames`, or take it out of `requireApproval`.",
      );
    case "other-provider-block":
      return [
        `${key} is set, and \`provider\` is \`${violation.chosen}\`${violation.chosen === "OpenAI" ? ", as by default" : ""}`,
        `Write \`provider: ${violation.provider}\`, or remove the block.`,
      ];
    case "passthrough-conflict":
      return [`${key} cannot go with ${violation.settings.map(code).join(" or ")}`, "Keep one of them."];
  }
}

function placeIn(preposition: string, block: KeyPath): Prose {
  return block.length > 0 ? `${preposition} ${code(schemaPath(block))}` : "at the top level";
}

function didYouMean(clause: Prose, meant: string): Prose {
  return `${clause} (did you mean ${code(meant)}?)`;
}

function misspelling(clause: Prose, meant: string | undefined, otherwise: Prose): ViolationText {
  return meant === undefined ? [clause, otherwise] : [didYouMean(clause, meant), `Write ${code(meant)}.`];
}

function retype(keys: KeyPath, found: string, expected: string): Prose | undefined {
  if (found === "undefined") return "Remove the empty item.";
  if (schemaPath(keys) === "spec.deployment.env")
    return "An MCPServer takes `NAME: value` pairs, unlike a Pod. Name Secrets under `secretRefs`.";
  if (expected === "array") return "Start each item on a line of its own, with `- `.";
  if (expected !== "string") return undefined;
  if (found === "boolean")
    return "Put it in quotes: kubectl reads a bare yes, no, on, off, y or n as true or false.";
  if (found !== "number") return undefined;
  return /timeout$/i.test(String(keys.at(-1))) ? "Give it a unit, as in `30s`." : "Put it in quotes.";
}
