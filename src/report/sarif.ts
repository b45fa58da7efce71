import { builtInRules } from "../catalogue/built-in-rules.js";
import { unique } from "../model/collections.js";
import type { Location } from "../model/location.js";
import { PRODUCT } from "../model/product.js";
import type { Prose } from "../model/prose.js";
import type { Change, Finding, Review } from "../model/review.js";
import { jsonText } from "./json.js";
import { plainText } from "./plain.js";

const BASELINE_STATES = { new: "new", existing: "unchanged" } as const;

/** SARIF takes square brackets for links, and braces for placeholders. */
function message(prose: Prose): object {
  return {
    text: plainText(prose)
      .replace(/[[\]\\]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

function locations({ path, line, side, repository }: Location): object[] {
  // A viewer would look for a linked repository's path among this one's files.
  const uri = (repository ? `${repository}/${path}` : path).split("/").map(encodeURIComponent).join("/");
  const artifactLocation = { uri, uriBaseId: repository ? "%REPOSITORIES%" : "%SRCROOT%" };
  // A line of the base means nothing in the files that a viewer has.
  return [{ physicalLocation: { artifactLocation, region: { startLine: side === "head" ? line : 1 } } }];
}

function changeResult({
  rules,
  summary,
  location,
  fingerprints,
  needsApproval,
  risk,
  direction,
  subject,
  environments,
}: Change): object {
  return {
    ruleId: rules[0],
    level: needsApproval ? "warning" : "note",
    message: message(summary),
    locations: locations(location),
    partialFingerprints: { "kagentReview/v1": fingerprints[0] },
    baselineState: "new",
    properties: { risk, direction, subject, environments },
  };
}

function findingResult({
  rule,
  severity,
  state,
  message: text,
  fix,
  location,
  fingerprint,
  subject,
  environments,
}: Finding): object[] {
  if (state === "fixed") return [];
  return [
    {
      ruleId: rule,
      level: severity,
      message: message(`${text} ${fix}`),
      locations: locations(location),
      partialFingerprints: { "kagentReview/v1": fingerprint },
      baselineState: BASELINE_STATES[state],
      properties: { subject, environments },
    },
  ];
}

function ruleDescriptor(id: string): object {
  const rule = builtInRules().find((each) => each.id === id);
  if (!rule) return { id };
  return {
    id,
    shortDescription: message(rule.title),
    fullDescription: message(rule.why ?? rule.title),
    help: message(rule.fix ?? rule.title),
  };
}

export function renderSarif({ changes, findings, verdict, risk }: Review): string {
  const ids = unique([
    ...changes.flatMap(({ rules }) => rules.slice(0, 1)),
    ...findings.map(({ rule }) => rule),
  ]).sort();
  const driver = { name: PRODUCT.name, version: PRODUCT.version, rules: ids.map(ruleDescriptor) };
  const results = [...findings.flatMap(findingResult), ...changes.map(changeResult)];
  const runs = [{ tool: { driver }, results, properties: { verdict, risk } }];
  return jsonText({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs });
}
