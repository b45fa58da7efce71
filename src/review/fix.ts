import { editFile } from "../fixes/edit-file.js";
import { targetOf, type Edit } from "../fixes/edit.js";
import { groupBy, lazy, memoize } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { canonical } from "../model/hash.js";
import { code, type Prose } from "../model/prose.js";
import { isNewError, type Finding } from "../model/review.js";
import { isOwnFile } from "../settings/load.js";
import { blobId, withContents } from "../tree/memory-tree.js";
import type { Rewrite } from "../tree/rewrite.js";
import type { Tree } from "../tree/tree.js";
import { newCache } from "./cache.js";
import type { Fixable } from "./conclude.js";
import { lintForFixes, type Linted, type LintInput, type WithFixes } from "./lint.js";
import { reviewUnwaived } from "./review.js";

/** Why a file must not be written, if it must not. */
type WhyReadOnly = (path: string) => Prose | undefined;

export interface FixInput extends LintInput {
  readonly whyReadOnly?: WhyReadOnly;
}

export interface Fixed {
  readonly rewrites: readonly Rewrite[];
  readonly fixed: readonly Finding[];
  /** The certain fixes that were left out. */
  readonly skipped: readonly { readonly finding: Finding; readonly reason: Prose }[];
  /** The findings of the fixed tree. */
  readonly remaining: Linted;
}

/** One edit, and the findings that it repairs. */
interface Candidate {
  readonly edit: Edit;
  readonly findings: readonly Finding[];
}

/** The tree after some fixes. */
interface State {
  readonly contents: ReadonlyMap<string, Uint8Array>;
  readonly fixed: readonly Finding[];
  readonly tree: Tree;
  readonly lint: () => WithFixes;
}

/** Why fixes cannot be kept. Where that is only new `errors`, further fixes may take them away. */
interface Harm {
  readonly reason: Prose;
  readonly errors?: readonly Finding[];
}

type Skip = (findings: readonly Finding[], reason: Prose) => void;

/** Each round reaches at least one level deeper into a manifest. */
const MOST_ROUNDS = 20;

/** Works out the certain fixes that neither widen an agent nor bring an error. It writes nothing. */
export function fix(input: FixInput): Fixed {
  const cache = newCache();
  const originalOf = memoize((path: string) => unchangedBytes(input.tree, path));
  const whyReadOnly = memoize((path: string) =>
    isOwnFile(path) ? "it is one of the review's own files" : input.whyReadOnly?.(path),
  );

  function stateOf(contents: State["contents"], fixed: State["fixed"]): State {
    const tree = withContents(input.tree, contents);
    return { contents, fixed, tree, lint: lazy(() => lintForFixes({ ...input, tree }, cache)) };
  }
  const original = stateOf(new Map(), []);

  function harmOf(base: State, head: State): Harm | undefined {
    const { changes, findings } = reviewUnwaived({ ...input, base: base.tree, head: head.tree, cache });
    const wider = changes.find(({ direction }) => direction === "wider");
    if (wider) return { reason: `it would widen an agent. ${wider.summary}` };
    const errors = findings.filter(isNewError);
    if (errors[0]) return { reason: `it would bring a new error. ${errors[0].message}`, errors };
    const unseen = changes.find(({ kind }) => kind === "not-analysed");
    return unseen && { reason: `its effect cannot be analysed. ${unseen.summary}` };
  }

  function applied(state: State, candidates: readonly Candidate[], skip?: Skip): State {
    const [contents, fixed] = [new Map(state.contents), [...state.fixed]];
    for (const [path, own] of groupBy(candidates, ({ edit }) => edit.path)) {
      const { bytes, refused } = editFile(
        contents.get(path) ?? originalOf(path),
        own.map(({ edit }) => edit),
      );
      if (refused.size < own.length) contents.set(path, bytes);
      for (const { edit, findings } of own) {
        const reason = refused.get(edit);
        if (reason) skip?.(findings, reason);
        else fixed.push(...findings);
      }
    }
    return fixed.length > state.fixed.length ? stateOf(contents, fixed) : state;
  }

  /** Fixes the errors that a step uncovers, until it is harmless or nothing more can be done. */
  function completed(from: State, step: State, rounds = MOST_ROUNDS): State | Harm {
    // Against the last step too, since that is all that a second run would see.
    const harm = harmOf(from, step) ?? (from === original ? undefined : harmOf(original, step));
    if (!harm?.errors || rounds === 0) return harm ?? step;
    const fresh = new Set(harm.errors.map(({ fingerprint }) => fingerprint));
    const uncovered = candidatesIn(step.lint(), whyReadOnly).filter(({ findings }) =>
      findings.some(({ fingerprint }) => fresh.has(fingerprint)),
    );
    const next = applied(step, uncovered);
    return next === step ? harm : completed(from, next, rounds - 1);
  }

  /** Takes all at once where that is harmless, and otherwise halves them to find the ones that are not. */
  function withHarmless(state: State, candidates: readonly Candidate[], skip: Skip): State {
    const step = applied(state, candidates, skip);
    const result = step === state ? state : completed(state, step);
    if (!("reason" in result)) return result;
    if (candidates.length === 1) {
      skip(candidates[0]?.findings ?? [], result.reason);
      return state;
    }
    const half = Math.ceil(candidates.length / 2);
    return withHarmless(withHarmless(state, candidates.slice(0, half), skip), candidates.slice(half), skip);
  }

  let state = original;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const reasons = new Map<Finding, Prose>();
    const skip: Skip = (findings, reason) => {
      for (const finding of findings) reasons.set(finding, reason);
    };
    const next = withHarmless(state, candidatesIn(state.lint(), whyReadOnly, skip), skip);
    if (next === state)
      return {
        rewrites: [...state.contents].map(([path, after]) => ({ path, before: originalOf(path), after })),
        fixed: state.fixed,
        skipped: [...reasons].map(([finding, reason]) => ({ finding, reason })),
        remaining: state.lint(),
      };
    state = next;
  }
  throw new InputError(`The fixes did not come to an end in ${MOST_ROUNDS} rounds, so nothing was written.`);
}

function whyLeft({ finding, edit }: Fixable, whyReadOnly: WhyReadOnly): Prose | undefined {
  // A review counts what a broken reference asks for as already given, so it may see no widening here.
  if (finding.rule.startsWith("reference-"))
    return "it would widen an agent. The reference would resolve, and give it what it names.";
  return edit
    ? whyReadOnly(edit.path)
    : "a template or a build makes that value, or environments disagree on it";
}

function candidatesIn({ fixable = [] }: WithFixes, whyReadOnly: WhyReadOnly, skip?: Skip): Candidate[] {
  const editable = fixable.flatMap(({ finding, edit }) => {
    const reason = whyLeft({ finding, edit }, whyReadOnly);
    if (reason) skip?.([finding], reason);
    return edit && !reason ? [{ finding, edit }] : [];
  });
  const byPlace = groupBy(editable, ({ edit }) =>
    canonical([edit.path, edit.document, edit.fix.type, targetOf(edit)]),
  );
  return [...byPlace.values()].flatMap((rivals) => {
    const [[{ edit }], findings] = [rivals, rivals.map(({ finding }) => finding)];
    if (rivals.every((each) => canonical(each.edit) === canonical(edit))) return [{ edit, findings }];
    skip?.(findings, "another fix would write the same key");
    return [];
  });
}

/** A folder's files are read on demand, and an edit holds only for the bytes that were linted. */
function unchangedBytes(tree: Tree, path: string): Uint8Array {
  const entry = tree.entries.get(path);
  const [bytes] = entry ? tree.read([entry]) : [];
  if (bytes && blobId(bytes) === entry?.id) return bytes;
  throw new InputError(`${code(path)} changed meanwhile, so nothing was written.`);
}
