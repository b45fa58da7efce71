import { stringify } from "yaml";
import type { Difference } from "../model/difference.js";
import { grantsOfKind, type InventoryObject } from "../model/inventory.js";
import { code, codeList, count, withFullStop, type Prose } from "../model/prose.js";
import { nameOf, partsOf, type Subject } from "../model/subject.js";
import { textDiff } from "../model/text-diff.js";
import { asText, recordAt } from "../model/values.js";
import { agentNoun } from "./agent.js";
import type { ChangeText } from "./change-text.js";
import {
  chartValueText,
  describeChartSetting,
  exposureGuardText,
  exposureText,
  firstValuesText,
} from "./chart.js";
import { linkText, reachOf, settingText } from "./dependency.js";
import { describeGrant } from "./grant.js";
import { describeProblem } from "./problem.js";
import { settingsKeyText, toolListText } from "./settings.js";
import { describeTool, describeToolChange } from "./tool.js";

type Of<Type extends Difference["type"]> = Difference & { readonly type: Type };

/** A longer old value would bury the sentence, and the table has it. */
const LONGEST_ASIDE = 60;

/** How a sentence names its subject: agents by name, the rest by kind and name. */
function title(subject: Subject | null): Prose {
  const { kind, name } = partsOf(subject ?? "");
  return kind === "Agent" || !/^\w+$/.test(kind) ? code(name) : `${kind} ${code(name)}`;
}

/** What is not kagent's is named with the way to it from an agent. */
const SUPPLYING = { added: "now supplies", changed: "changes", removed: "no longer supplies" };

function owner(change: Difference): Prose {
  return change.path ? reachOf(change) : title(change.subject);
}

function originOf({ provenance }: InventoryObject): Prose {
  return provenance === "chart" ? ", from the kagent chart" : "";
}

function noun({ subject, agent }: InventoryObject): Prose {
  const { kind } = partsOf(subject);
  return agent ? agentNoun(subject, agent.type) : /^\w+$/.test(kind) ? kind : code(kind);
}

function notAnalysed(why: Prose, diff?: string): ChangeText {
  return { summary: `Not analysed: ${why}`, what: why, before: "", after: "not analysed", diff };
}

function editSize(diff: string): string {
  const lines = (sign: string): number => diff.split("\n").filter((line) => line.startsWith(sign)).length;
  const [added, removed] = [lines("+"), lines("-")];
  if (added + removed === 0) return "too many lines to compare";
  if (added === 0) return `${count(removed, "line")} removed`;
  return `${count(added, "line")} added${removed > 0 ? `, ${removed} removed` : ""}`;
}

/** "now sends", but "can now connect". */
function withAdverb(adverb: "now" | "no longer", does: Prose): Prose {
  return does.startsWith("can ") ? does.replace("can", `can ${adverb}`) : `${adverb} ${does}`;
}

function grantEdit(change: Of<"grant-changed">): ChangeText {
  const { subject, before, grant } = change;
  const [was, is] = [describeGrant(before, subject), describeGrant(grant, subject)];
  const { what, flow } = is;
  const moved = was.shown !== is.shown;
  if (before.kind === "prompt" && grant.kind === "prompt") {
    const diff =
      before.text === undefined || grant.text === undefined ? "" : textDiff(before.text, grant.text);
    const size = diff ? editSize(diff) : "text not shown";
    const summary = `${title(subject)} has a changed ${what} (${size}).`;
    return {
      summary,
      what,
      before: moved ? was.shown : "earlier text",
      after: moved ? `${is.shown}: ${size}` : size,
      diff: diff || undefined,
    };
  }
  if (before.kind === "runtime" && grant.kind === "runtime" && before.runtime === grant.runtime && moved) {
    const edit = grant.isDefault
      ? "no longer sets `runtime`, so kagent's default decides"
      : "now sets `runtime`";
    const summary = `${title(subject)} ${edit}. It stays on ${code(grant.runtime)}.`;
    return { summary, what, before: was.shown, after: is.shown };
  }
  const looksSame = !moved && was.what === what;
  const old = was.what === what ? was.shown : `${was.what}, ${was.shown}`;
  const note = looksSame ? " (its content changed)" : old.length > LONGEST_ASIDE ? "" : `. Before: ${old}`;
  const summary = `${owner(change)} ${withAdverb("now", is.does)}${grant.kind === "delegation" ? `, with ${is.shown}` : ""}${note}.`;
  return { summary, what, before: old, after: looksSame ? `${is.shown}, changed` : is.shown, flow };
}

function creation({ object, item }: Of<"object-added">): ChangeText {
  const [endpoint] = grantsOfKind(object, "endpoint").map((grant) => describeGrant(grant));
  const sandbox = [...grantsOfKind(object, "shell"), ...grantsOfKind(object, "snapshots")].map(
    (grant) => describeGrant(grant, object.subject).does,
  );
  const prompt = object.provenance === "manifest" ? grantsOfKind(object, "prompt")[0]?.text : undefined;
  const what = `new ${noun(object)}${originOf(object)}`;
  return {
    summary: `${code(item)} is a ${what}${endpoint ? ` that ${endpoint.does}` : ""}.${sandbox.length > 0 ? ` It ${sandbox.join(", and ")}.` : ""}`,
    what,
    before: "",
    after:
      endpoint?.shown ??
      (sandbox.length > 0
        ? sandbox.join("; ")
        : object.role === "part"
          ? "rated on each agent that uses it"
          : "added"),
    diff: prompt ? textDiff("", prompt) : undefined,
  };
}

function fieldEdit({ subject, item, ...values }: Of<"field">): ChangeText {
  const [before = "", after = ""] = [values.before, values.after].map((value) =>
    value === undefined ? "" : code(typeof value === "object" ? JSON.stringify(value) : asText(value)),
  );
  const what = code(item);
  // A quote is cut short, perhaps before the edit.
  if (before && after && [before, after].some((quote) => quote.endsWith("…`"))) {
    const asLines = (value: unknown): string => (typeof value === "string" ? value : stringify(value));
    const diff = textDiff(asLines(values.before), asLines(values.after));
    const size = diff ? editSize(diff) : "text not shown";
    const summary = `${title(subject)} changes ${what} (${size}).`;
    return { summary, what, before: "earlier text", after: size, diff: diff || undefined };
  }
  const edit = !after
    ? `no longer sets ${what}`
    : `${before}${after}`.includes("\n")
      ? `${before ? "changes" : "sets"} the text of ${what}`
      : before
        ? `changes ${what} from ${before} to ${after}`
        : `sets ${what} to ${after}`;
  return { summary: `${title(subject)} ${edit}.`, what, before, after };
}

const CHANGE_WORDING: { readonly [Type in Difference["type"]]: (change: Of<Type>) => ChangeText } = {
  "grant-added"(change) {
    const { what, shown, does, flow } = describeGrant(change.grant, change.subject);
    return { summary: `${owner(change)} ${withAdverb("now", does)}.`, what, before: "", after: shown, flow };
  },
  "grant-removed"(change) {
    const { what, shown, does, lost, flow } = describeGrant(change.grant, change.subject);
    return {
      summary: `${owner(change)} ${lost ?? withAdverb("no longer", does)}.`,
      what,
      before: shown,
      after: "",
      flow,
    };
  },
  "grant-changed": grantEdit,
  tool(change) {
    const { says, before, after } = describeToolChange(change);
    return {
      summary: `${title(change.subject)} ${says}.`,
      what:
        change.kind === "tools-restricted"
          ? `tools of ${code(nameOf(change.tool.server))}`
          : describeTool(change.tool),
      before,
      after,
      toolClass: change.tool.class,
      diff: change.descriptions && (textDiff(...change.descriptions) || undefined),
    };
  },
  "object-added": creation,
  "object-removed": ({ object, item }) => ({
    summary: `${noun(object).replace(/^agent/, "Agent")} ${code(item)} is removed.`,
    what: noun(object) + originOf(object),
    before: "present",
    after: "removed",
  }),
  renamed: ({ former, item }) => ({
    summary: `${title(former)} is renamed ${code(item)}, with the same capabilities.`,
    what: "name",
    before: code(nameOf(former)),
    after: code(item),
  }),
  "agent-type": ({ subject, before, after }) => ({
    summary: `${title(subject)} becomes a ${after} agent${after === "BYO" ? ", whose tools are in its image" : ""}.`,
    what: "type",
    before,
    after,
  }),
  field: fieldEdit,
  setting: settingText,
  "dependency-added": linkText,
  "dependency-removed": linkText,
  unreadable({ subject, item, apiVersion, fields, before, after }) {
    const edit = fields ? `changes ${codeList(fields, 3)}` : "is new";
    const asYaml = (value: unknown): string =>
      Object.keys(recordAt(value)).length > 0 ? stringify(value) : "";
    const why = `${code(nameOf(subject ?? ""))} ${edit}, and ${code(`${apiVersion} ${item}`)} is not a type whose effect we can work out. Read its diff.`;
    return notAnalysed(why, textDiff(asYaml(before), asYaml(after)));
  },
  problem({ problem }) {
    const { message, fix } = describeProblem(problem);
    return notAnalysed(`${message} ${fix}`.trim());
  },
  secret: (change) => ({
    summary: `${owner(change)} ${SUPPLYING[change.event]} a credential${change.traits?.outside ? " that goes outside the cluster" : change.path ? "" : " that is in use"}.`,
    what: `content of ${code(change.item)}`,
    before: change.event === "added" ? "" : "not shown",
    after: { added: "not shown", changed: "changed", removed: "" }[change.event],
  }),
  "chart-setting"({ item, ...settings }) {
    const [before, after] = [describeChartSetting(settings.before), describeChartSetting(settings.after)];
    return {
      summary: `The kagent chart's ${code(item)} changes from ${before} to ${after}.`,
      what: `chart value ${code(item)}`,
      before,
      after,
    };
  },
  "chart-value": chartValueText,
  "first-values": firstValuesText,
  exposure: exposureText,
  "exposure-guard": exposureGuardText,
  "chart-version"(versions) {
    const [before, after] = [code(versions.before), code(versions.after)];
    return {
      summary: `The kagent chart goes from ${before} to ${after}.`,
      what: "kagent chart",
      before,
      after,
    };
  },
  environment: ({ item }) => ({
    summary: `A second definition of one object makes ${code(item)} an environment of its own. If both reach one cluster, they overwrite each other.`,
    what: `environment ${code(item)}`,
    before: "",
    after: "inferred from a duplicate",
  }),
  "own-file": ({ item, event, texts }) => ({
    summary: `${code(item)} is ${event}. It decides how later pull requests are reviewed; this one is held to the base's.`,
    what: "the review's own settings",
    before: "",
    after: event,
    diff: texts && textDiff(...texts),
  }),
  "tool-list": toolListText,
  "settings-key": settingsKeyText,
  "broken-settings": ({ item, error }) =>
    notAnalysed(`${code(item)} is broken on the base, so this review ran without it: ${withFullStop(error)}`),
};

export function describeChange(change: Difference): ChangeText {
  return (CHANGE_WORDING[change.type] as (change: Difference) => ChangeText)(change);
}
