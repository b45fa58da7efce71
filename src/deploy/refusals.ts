import { lazy, memoize } from "../model/collections.js";
import type { Problem } from "../model/problem.js";
import { rootOf } from "../tree/mounts.js";
import { chartNamesOf, isDeployer } from "./deployers.js";
import { problemsOf } from "./kustomize/problems.js";
import type { BuildProblem } from "./kustomize/file-problems.js";
import { signatureOf } from "./kustomize/run.js";
import { isSample } from "./samples.js";
import type { Unit } from "./unit.js";
import type { Workspace } from "./workspace.js";

// A build that is newly refused is an error. One that the base has too, wherever it lay, blocks nothing.

const RULE = "build-refused";

interface Side {
  readonly workspace: Workspace;
  readonly units: readonly Unit[];
}

type Known = Pick<BuildProblem, "key" | "signature">;

function holdsOurs({ kinds }: Workspace, { objects, releases, templates, problems }: Unit): boolean {
  return (
    releases.length + templates.length > 0 ||
    problems.some(({ cause }) => cause.type === "build-failed" && cause.holdsOurs) ||
    objects.some(
      (object) =>
        kinds.isOurs(object) || (isDeployer(object) && chartNamesOf(object).includes(kinds.chartName)),
    )
  );
}

function knownAs({ key, cause }: Problem): Known[] {
  if (cause.type !== "build-failed" || cause.failure.reason !== "refused") return [];
  return [{ key, signature: signatureOf(cause.failure.error) }];
}

/** Gives the problems of one side's units. Without another side, nothing counts as edited. */
function problemFinder({ workspace }: Side, other: Side | undefined): (unit: Unit) => BuildProblem[] {
  const idIn = ({ layout }: Workspace, path: string): string | undefined => layout.tree.entries.get(path)?.id;
  const others = lazy(() => new Map(other?.units.map((unit) => [unit.id, unit])));
  return memoize(({ id, followed, deployer, failed }: Unit) => {
    if (!followed) return [];
    const otherFiles = lazy(() => new Set(others().get(id)?.files));
    const unbuilt = new Set(failed);
    return problemsOf(workspace, followed, {
      byFlux: deployer !== undefined && deployer.group !== "argoproj.io",
      // What failed in the build is reported from there.
      isEdited: (path) =>
        other !== undefined &&
        !unbuilt.has(path) &&
        (idIn(workspace, path) !== idIn(other.workspace, path) || !otherFiles().has(path)),
    });
  });
}

/** Gives the key that the base has for a failure of the head, which may have moved. */
function earlierKeys(before: () => Known[], now: () => Known[]): (failure: Known) => string | undefined {
  const keys = lazy(() => new Set(before().map(({ key }) => key)));
  const gone = lazy(() => {
    const kept = new Set(now().map(({ key }) => key));
    return new Map(before().flatMap(({ key, signature }) => (kept.has(key) ? [] : [[signature, key]])));
  });
  return ({ key, signature }) => (keys().has(key) ? key : gone().get(signature));
}

/** Whether a manifest of ours is edited where the build fails, so that the edit itself is not rated. */
function hidesEdit(
  base: Side | undefined,
  { layout, kinds }: Workspace,
  { failed, followed }: Unit,
): boolean {
  return (
    followed !== undefined &&
    failed.some(
      (path) =>
        layout.tree.entries.get(path)?.id !== base?.workspace.layout.tree.entries.get(path)?.id &&
        followed.objects.some((object) => object.origin.path === path && kinds.isOurs(object)),
    )
  );
}

/** The head's units, with their failures told apart. `managed` are the roots that Flux or Argo CD deploy ours from. */
export function withRefusals(base: Side | undefined, head: Side, managed: ReadonlySet<string>): Unit[] {
  const { workspace } = head;
  const problemsIn = problemFinder(head, base);
  const problemsBefore = base ? problemFinder(base, head) : (): BuildProblem[] => [];
  const compared = (before: readonly Unit[], now: readonly Unit[]): ReturnType<typeof earlierKeys> => {
    const known = (units: readonly Unit[], find: typeof problemsIn) => (): Known[] =>
      units.flatMap((unit) => [...find(unit), ...unit.problems.flatMap(knownAs)]);
    return earlierKeys(known(before, problemsBefore), known(now, problemsIn));
  };
  const anywhere = compared(base?.units ?? [], head.units);
  const earlierUnits = lazy(() => new Map(base?.units.map((unit) => [unit.id, unit])));
  return head.units.map((unit) => {
    if (!unit.followed && unit.problems.length === 0) return unit;
    const old = earlierUnits().get(unit.id);
    // A part that was broken on its own newly breaks a build that takes it in.
    const earlierKey = old ? compared([old], [unit]) : anywhere;
    const isOurs = holdsOurs(workspace, unit) || (old !== undefined && holdsOurs(workspace, old));
    const isSetAside = isSample(unit) || (unit.staleReleases !== undefined && unit.releases.length === 0);
    const isUnreached =
      isSetAside || (managed.has(rootOf(unit.home)) && !unit.deployer && !unit.objects.some(isDeployer));
    const atMost = isUnreached ? "warning" : undefined;
    const found = (isOurs ? problemsIn(unit) : []).map((each) => ({
      ...each,
      earlier: earlierKey(each),
    }));
    const fresh = found.filter(
      ({ earlier, mayBeUntracked, mayBeIncluded }) =>
        !earlier && !(unit.deployer ? unit.hasIncludes && mayBeIncluded : mayBeUntracked),
    );
    const problems = unit.problems.flatMap((problem): Problem[] => {
      if (fresh.some(({ key }) => key === problem.key)) return [];
      const [failure] = knownAs(problem);
      const key = failure ? earlierKey(failure) : found.find((each) => each.key === problem.key)?.earlier;
      if (key) return [{ ...problem, key }];
      if (!isOurs || problem.cause.type !== "build-failed" || !problem.cause.isCertain) return [problem];
      const hidesCapabilities = !isUnreached || hidesEdit(base, workspace, unit);
      return [{ ...problem, rule: RULE, atMost, hidesCapabilities }];
    });
    const isTold = problems.some(({ rule }) => rule === RULE);
    const folder = unit.followed?.top.folder ?? "";
    const refusals = fresh
      .filter(({ signature }) => !isTold || /^(missing|above-root) /.test(signature))
      .map(({ key, at, reason }): Problem => {
        return {
          rule: RULE,
          subject: null,
          key,
          at,
          atMost,
          cause: { type: "kustomize-refuses", folder, reason },
        };
      });
    const all = [...problems, ...refusals];
    return {
      ...unit,
      problems: isSetAside ? all.map((each) => ({ ...each, hidesCapabilities: false, atMost })) : all,
    };
  });
}
