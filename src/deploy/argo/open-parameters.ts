import picomatch from "picomatch";
import { uniqueBy } from "../../model/collections.js";
import { enforceLimit, LIMITS } from "../../model/limits.js";
import { recordAt, textAt, textsAt, type Fields } from "../../model/values.js";
import { sourceKeys } from "../deployers.js";
import { resolvePath } from "../paths.js";
import type { ListingAt } from "../repositories.js";
import { mergeValues } from "../values.js";
import { fill, parameterName, PLACEHOLDER, type Parameters } from "./template.js";

// A generator that needs live data leaves placeholders. Those in a path may be whatever makes it name something here.

/** The parameters with which a path names each of `paths` that it can. */
function fitting(template: string, paths: Iterable<string>): Parameters[] {
  const names = [...template.matchAll(PLACEHOLDER)].map(([, expression = ""]) => parameterName(expression));
  const pattern = resolvePath("", template.replace(PLACEHOLDER, "*")) ?? "";
  if (names.length === 0 || !/[^*/.]/.test(pattern) || pattern.split("*").length !== names.length + 1)
    return [];
  const expression = picomatch.makeRe(pattern, { capture: true, nonegate: true });
  return [...paths].flatMap((path) => {
    const found = expression.exec(path)?.slice(1);
    return found ? [Object.fromEntries(names.map((name, index) => [name, found[index] ?? ""]))] : [];
  });
}

function sourcesIn(application: Fields): Fields[] {
  return sourceKeys(application).map((keys) => recordAt(application, ...keys));
}

function byFolders(listingAt: ListingAt, application: Fields): Parameters[] {
  return sourcesIn(application).flatMap((source) =>
    fitting(textAt(source, "path"), listingAt(textAt(source, "repoURL")).folders()),
  );
}

function lenderOf(application: Fields, file: string): Fields | undefined {
  return sourcesIn(application).find(({ ref }) => typeof ref === "string" && file.startsWith(`$${ref}/`));
}

function byValuesFiles(listingAt: ListingAt, application: Fields): Parameters[] {
  return sourcesIn(application).flatMap((source) =>
    textsAt(source, "helm", "valueFiles").flatMap((file) =>
      fitting(
        /^(\$[\w-]+)?\//.test(file) ? file.replace(/^[^/]*/, ".") : `${textAt(source, "path")}/${file}`,
        listingAt(textAt(lenderOf(application, file) ?? source, "repoURL")).manifestFiles(),
      ),
    ),
  );
}

/** One Application that a template may stand for, and the values that tell it from the others. */
export interface Guess {
  readonly body: Fields;
  readonly labels: readonly string[];
}

function guesses(listingAt: ListingAt, { body, labels }: Guess): Guess[] {
  const folders = byFolders(listingAt, body);
  const all = folders.length > 0 ? folders : byValuesFiles(listingAt, body);
  const names = Object.keys(all[0] ?? {}).join();
  const alike = all.filter((parameters) => Object.keys(parameters).join() === names);
  if (alike.length === 0 || labels.length > LIMITS.nesting.most) return [{ body, labels }];
  const found: Guess[] = [];
  for (const parameters of uniqueBy(alike, (each) => JSON.stringify(each))) {
    const values = Object.values(parameters);
    // The folders of one cluster's applications are deployed together. Other values files are alternatives.
    const label = folders.length > 0 ? (values[0] ?? "") : values.join("-");
    found.push(...guesses(listingAt, { body: fill(body, parameters), labels: [...labels, label] }));
    enforceLimit("source count", found.length, "An ApplicationSet");
  }
  return found;
}

/** Where the destination is open too, each goes to a cluster of its own. */
export function possibleApplications(listingAt: ListingAt, template: Fields): Guess[] {
  const isOpen = (body: Fields): boolean =>
    JSON.stringify(recordAt(body, "spec", "destination")).includes("{{");
  return guesses(listingAt, { body: template, labels: [] }).map(({ body, labels }) => {
    const isNamed = labels.length > 0 && isOpen(labels.length > 1 ? template : body);
    const destination = { name: labels.join("-") };
    return { body: isNamed ? mergeValues(body, { spec: { destination } }) : body, labels };
  });
}

/** We run no Go template. These are a `templatePatch`, and the parameters that it or a source's open expressions may read. */
export function unreadInputs(application: Fields, patch: string, parameters: Parameters): unknown[] {
  const text = JSON.stringify(sourcesIn(application)) + patch;
  const expressions = Array.from(text.matchAll(PLACEHOLDER), ([, expression]) => ` ${expression} `).join("");
  const words = new Set(expressions.split(/[^\w-]+/));
  const readsAll = /[\s(](\.|\$)[\s)|]/.test(expressions);
  const read = Object.entries(parameters).filter(
    ([name]) => readsAll || words.has(name.split(/[.[]/)[0] ?? ""),
  );
  return patch || read.length > 0 ? [[patch, Object.fromEntries(read)]] : [];
}
