import { InputError } from "../../model/errors.js";
import type { Review } from "../../model/review.js";
import type { Organisation } from "../../settings/organisation.js";
import { memoryTree } from "../../tree/memory-tree.js";
import { withMounts, withRepositoryNames } from "../../tree/mounts.js";
import type { Tree } from "../../tree/tree.js";
import type { Cache } from "../cache.js";
import type { Linking } from "./linking.js";
import { linksOf } from "./links.js";
import { withoutPrivate } from "./private.js";

const NO_FILES = memoryTree({});

/** Undefined when the repository stands alone. */
function linkingOf(organisation: Organisation, cache: Cache): Linking | undefined {
  const links = linksOf(organisation, cache);
  const hidden = organisation.linked?.filter((each) => each.private) ?? [];
  const privateNames = new Set(hidden.map(({ name }) => name.toLowerCase()));
  return links && { links, privateNames, mounts: new Set(), reads: new Set(), environments: [] };
}

/** The private ones stay linked, but empty, so that a source which names one is still known not to mean this one. */
export function openLinkingOf(organisation: Organisation, cache: Cache): Linking | undefined {
  const errors = linksOf(organisation, cache)?.errors;
  const linked = organisation.linked?.map((each) =>
    each.private
      ? { name: each.name, private: true, tree: errors?.has(each.name) ? undefined : NO_FILES }
      : each,
  );
  return linkingOf({ ...organisation, linked }, cache);
}

/** So that lines can be found in the linked repositories too. */
export function withLinkedFiles(tree: Tree, linking: Linking | undefined): Tree {
  return linking ? withMounts(tree, [...linking.mounts]) : tree;
}

function named<Result extends Review>(review: Result): Result {
  const spell = withRepositoryNames;
  return {
    ...review,
    changes: review.changes.map((change) => ({
      ...change,
      item: spell(change.item).replace(/:\.$/, ""),
      summary: spell(change.summary),
      what: spell(change.what),
      before: spell(change.before),
      after: spell(change.after),
    })),
    findings: review.findings.map((each) => ({
      ...each,
      message: spell(each.message),
      fix: spell(each.fix),
    })),
    agents: review.agents.map((agent) => ({
      ...agent,
      facts: agent.facts.map((fact) => ({ ...fact, text: spell(fact.text) })),
    })),
  };
}

/** Runs a review with the linked repositories, and makes it fit to be shown. */
export function together<Result extends Review>(
  organisation: Organisation,
  cache: Cache,
  run: (linking?: Linking) => Result,
): Result {
  const linking = linkingOf(organisation, cache);
  if (!linking) return run();
  const { links, privateNames, mounts, reads } = linking;
  const isPrivate = (name: string): boolean => privateNames.has(name.toLowerCase());
  const runWith = (some: Linking): Result => {
    try {
      return named(run(some));
    } catch (error) {
      if (error instanceof InputError)
        error.message =
          error.message.includes("@@") && privateNames.size > 0
            ? "What this repository deploys together with a private one is past a limit."
            : withRepositoryNames(error.message);
      throw error;
    }
  };
  const full = { ...runWith(linking), reads: Array.from(reads, links.hash).sort() };
  if (full.changes.length + full.findings.length === 0 || ![...mounts].some(({ name }) => isPrivate(name)))
    return full;
  const open = openLinkingOf(organisation, cache);
  if (!open) throw new Error("The links are gone.");
  return { ...full, ...withoutPrivate(full, runWith(open), open) };
}
