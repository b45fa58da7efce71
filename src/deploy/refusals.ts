import { lazy } from "../model/collections.js";
import type { Problem } from "../model/problem.js";
import { chartNamesOf, isDeployer } from "./deployers.js";
import { faultsOf, type Fault } from "./kustomize/faults.js";
import { isSample } from "./samples.js";
import type { Unit } from "./unit.js";
import type { Workspace } from "./workspace.js";

// A build that is newly refused is an error. One that the base has too, wherever it lay, blocks nothing.

const RULE = "build-refused";

interface Side {
  readonly workspace: Workspace;
  readonly units: readonly Unit[];
}

type Known = Pick<Fault, "key" | "signature">;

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

/** A program's complaint, without the paths and positions in it. */
function knownAs({ key, cause }: Problem): Known[] {
  if (cause.type !== "build-failed" || cause.failure.reason !== "refused") return [];
  return [{ key, signature: cause.failure.error.replace(/\S*\/\S*|\d+/g, "") }];
}

function faultsIn(workspace: Workspace, { followed }: Unit): Fault[] {
  return followed ? faultsOf(workspace, followed) : [];
}

/** Gives the key that the base has for a failure of the head. */
function earlierKeys(base: Side | undefined, head: Side): (failure: Known) => string | undefined {
  const all = ({ workspace, units }: Side): Known[] =>
    units.flatMap((unit) => [...faultsIn(workspace, unit), ...unit.problems.flatMap(knownAs)]);
  const before = lazy(() => (base ? all(base) : []));
  const keys = lazy(() => new Set(before().map(({ key }) => key)));
  const gone = lazy(() => {
    const now = new Set(all(head).map(({ key }) => key));
    return new Map(before().flatMap(({ key, signature }) => (now.has(key) ? [] : [[signature, key]])));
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

/** The head's units, with their failures told apart. `managed` is whether Flux or Argo CD deploy objects of ours. */
export function withRefusals(base: Side | undefined, head: Side, managed: boolean): Unit[] {
  const { workspace } = head;
  const earlierKey = earlierKeys(base, head);
  const earlierUnits = lazy(() => new Map(base?.units.map((unit) => [unit.id, unit])));
  return head.units.map((unit) => {
    if (!unit.followed && unit.problems.length === 0) return unit;
    const old = earlierUnits().get(unit.id);
    const isOurs = holdsOurs(workspace, unit) || (old !== undefined && holdsOurs(workspace, old));
    const isSetAside = isSample(unit) || (unit.staleReleases !== undefined && unit.releases.length === 0);
    const isUnreached = isSetAside || (managed && !unit.deployer && !unit.objects.some(isDeployer));
    const atMost = isUnreached ? "warning" : undefined;
    const faults = (isOurs ? faultsIn(workspace, unit) : []).map((fault) => ({
      ...fault,
      earlier: earlierKey(fault),
    }));
    const fresh = faults.filter(
      ({ earlier, mayBeUntracked, mayBeIncluded }) =>
        !earlier && !(unit.deployer ? unit.hasIncludes && mayBeIncluded : mayBeUntracked),
    );
    const problems = unit.problems.flatMap((problem): Problem[] => {
      if (fresh.some(({ key }) => key === problem.key)) return [];
      const [failure] = knownAs(problem);
      const key = failure ? earlierKey(failure) : faults.find((each) => each.key === problem.key)?.earlier;
      if (key) return [{ ...problem, key }];
      if (!isOurs || problem.cause.type !== "build-failed" || !problem.cause.isCertain) return [problem];
      const hidesCapabilities = !isUnreached || hidesEdit(base, workspace, unit);
      return [{ ...problem, rule: RULE, atMost, hidesCapabilities }];
    });
    const isTold = problems.some(({ rule }) => rule === RULE);
    const folder = unit.followed?.top.folder ?? "";
    const refusals = fresh
      .filter(({ signature }) => !isTold || signature.startsWith("missing"))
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
