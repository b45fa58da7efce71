import type { ClusterObject } from "../../../cluster/cluster.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { ReferenceCause } from "../../../model/causes/references.js";
import type { Problem } from "../../../model/problem.js";
import type { Subject } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { AgentSpec } from "../read/agent.js";

const MOST_HOPS = 10;

/** The worst chain below an agent: one that loops, else the longest. It starts with the agent. */
interface Chain {
  readonly agent: Subject;
  readonly next?: Chain;
  readonly hops: number;
  readonly loops: boolean;
}

export function subAgentsOf(cluster: EnvironmentModel, agent: Subject): Subject[] {
  const spec = cluster.spec(agent);
  return spec?.is === "agent" ? spec.delegates.map(({ target }) => target) : [];
}

/** Visits each agent once, however dense the graph, and keeps its own stack, however long the chain. */
function chainFinder(cluster: EnvironmentModel): (agent: Subject) => Chain | undefined {
  const chains = new Map<Subject, Chain>();
  const open = new Set<Subject>();
  return (start) => {
    const stack = [start];
    for (let agent = stack.at(-1); agent !== undefined; agent = stack.at(-1)) {
      const below = subAgentsOf(cluster, agent);
      if (!chains.has(agent) && !open.has(agent)) {
        open.add(agent);
        for (const target of below) if (!open.has(target)) stack.push(target);
        continue;
      }
      stack.pop();
      if (chains.has(agent)) continue;
      const options = below.map(
        (target): Chain => chains.get(target) ?? { agent: target, hops: 0, loops: true },
      );
      const next = options.find(({ loops }) => loops) ?? options.sort((a, b) => b.hops - a.hops)[0];
      chains.set(agent, { agent, next, hops: next ? next.hops + 1 : 0, loops: next?.loops ?? false });
      open.delete(agent);
    }
    return chains.get(start);
  };
}

export function delegationChecker(
  cluster: EnvironmentModel,
): (object: ClusterObject, spec: AgentSpec) => Problem[] {
  const chainOf = chainFinder(cluster);

  /** Follows the first looping sub-agent at each step, so the path does not depend on where the search began. */
  function pathFrom(agent: Subject, loops: boolean): Subject[] {
    const path = [agent];
    for (let last = agent; path.length <= MOST_HOPS + 1 && path.indexOf(last) === path.length - 1;) {
      const next = loops
        ? subAgentsOf(cluster, last).find((target) => chainOf(target)?.loops)
        : chainOf(last)?.next?.agent;
      if (next === undefined) break;
      path.push((last = next));
    }
    return path;
  }

  return (object, spec) => {
    const chain = spec.delegates.length > 0 ? chainOf(object.subject) : undefined;
    if (!chain || (!chain.loops && chain.hops <= MOST_HOPS)) return [];
    const path = pathFrom(object.subject, chain.loops);
    const entry = spec.delegates.find(({ target }) => target === path[1]);
    const cause: ReferenceCause = chain.loops
      ? { type: "delegation-cycle", path }
      : { type: "delegation-too-deep", path, hops: chain.hops, most: MOST_HOPS };
    return [
      {
        rule: cause.type,
        cause,
        rejectsAgent: true,
        subject: object.subject,
        key: "",
        at: placeOf(object, [...(entry?.keys ?? spec.keys), "name"]),
      },
    ];
  };
}
