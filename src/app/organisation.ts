import type { LRUCache } from "lru-cache";
import type { Gate } from "../gate/gate.js";
import { basisOf } from "../gate/organisation/basis.js";
import { fetchTip, type Neighbours } from "../gate/organisation/neighbours.js";
import { findPolicy, locateAll, type FoundPolicy } from "../gate/organisation/surroundings.js";
import { listAllRepositories, nameOf } from "../github/installations.js";
import { fingerprint } from "../model/hash.js";
import { linkedPatterns, matchesRepository } from "../settings/load-policy.js";
import { isSameRepository } from "../settings/organisation.js";
import type { JobSource, Task } from "./jobs.js";

/** A task for another repository of the same installation. */
export interface Elsewhere {
  readonly repository: Pick<JobSource, "repositoryId" | "owner" | "repo">;
  readonly task: Task;
}

/** By repository id: the surroundings that this process last had its checks compared with. Losing it costs calls. */
export type Compared = LRUCache<number, string>;

type Moved = Task & { kind: "neighbour-moved" | "sweep-organisation" };

async function leftPolicyAlone(
  gate: Gate,
  neighbours: Neighbours,
  { state, filesId }: FoundPolicy,
  before: string | undefined,
): Promise<boolean> {
  if (!before || !filesId || !state?.commit) return false;
  const tip = await fetchTip(neighbours, { ...state, commit: state.commit });
  // A force-push may have removed the earlier commit.
  const earlier = await gate.readPolicy({ ...tip, commit: before }).catch(() => undefined);
  return earlier?.filesId === filesId;
}

/** Which repositories an event in the gate's own can concern: all, or those that match. */
async function reachOf(
  gate: Gate,
  neighbours: Neighbours,
  policy: FoundPolicy,
  task: Moved,
): Promise<string[]> {
  if (task.kind === "sweep-organisation") return ["*"];
  const name = `${gate.api.owner}/${gate.api.repo}`;
  const isPolicy = policy.state?.id === gate.repositoryId || isSameRepository(name, neighbours.policyName);
  if (isPolicy && !(await leftPolicyAlone(gate, neighbours, policy, task.before))) return ["*"];
  // A push does not change its own repository's surroundings. A new name or visibility does.
  return [...linkedPatterns({ together: policy.together ?? [] }, name), ...(task.before ? [] : [name])];
}

/** Looks once at where the policy and the links stand, for all the repositories whose checks may rest on what moved. */
export async function comparisonsAfter(gate: Gate, task: Moved, compared: Compared): Promise<Elsewhere[]> {
  const { neighbours, api } = gate;
  if (!neighbours) return [];
  const policy = await findPolicy({ ...gate, neighbours });
  const reach = await reachOf(gate, neighbours, policy, task);
  if (reach.length === 0) return [];
  const listed = await listAllRepositories(api.client);
  const isPushed = (id: number): boolean => "before" in task && !!task.before && id === gate.repositoryId;
  const concerned = listed
    .filter(
      ({ id, owner, openIssues }) => openIssues > 0 && isSameRepository(owner, api.owner) && !isPushed(id),
    )
    .filter((each) => matchesRepository(reach, nameOf(each)))
    .sort((a, b) => b.pushedAt - a.pushedAt);
  const names = listed.map(nameOf);
  const located = await locateAll(
    { ...neighbours, listNames: () => Promise.resolve(names) },
    policy,
    concerned.map(nameOf),
  );
  const all = concerned.flatMap((each) => {
    const surroundings = located.get(nameOf(each));
    return surroundings ? [{ ...each, surroundings, stamp: fingerprint(basisOf(surroundings)) }] : [];
  });
  const due =
    task.kind === "sweep-organisation"
      ? all.filter(({ id, stamp }) => compared.get(id) !== stamp).slice(0, task.mostRepositories)
      : all;
  return due.map(({ id, owner, repo, surroundings, stamp }) => {
    compared.set(id, stamp);
    return { repository: { repositoryId: id, owner, repo }, task: { kind: "compare", surroundings, stamp } };
  });
}
