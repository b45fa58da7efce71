import { providerOf, type Cluster } from "../kagent/cluster.js";
import { AGENT_KINDS } from "../kagent/kinds.js";
import { subAgentsOf } from "../kagent/v0/resolve/delegation.js";
import { referencesOf } from "../kagent/v0/resolve/references.js";
import { followHost } from "../kagent/v0/resolve/server.js";
import { partsOf, type Subject } from "../model/subject.js";

/** Who uses what. Every search visits an object once, so dense delegation costs no more than its edges. */
export interface Graph {
  /** Each agent that `agent` reaches, with a shortest path to it that leaves `agent` out. */
  below(agent: Subject): ReadonlyMap<Subject, readonly Subject[]>;
  /** The objects that name the subject, or name what it makes. */
  users(subject: Subject): readonly Subject[];
  /** The agents that depend on the subject, directly or not. */
  agentsAbove(subject: Subject): readonly Subject[];
  /** The subjects, and all that depends on any of them. */
  withDependants(subjects: readonly Subject[]): Set<Subject>;
}

/** kagent refuses deeper chains. Their tools still count; only the path that is shown is cut. */
const LONGEST_PATH = 12;

function targetsOf(cluster: Cluster, subject: Subject): Subject[] {
  const spec = cluster.spec(subject);
  if (!spec) return [];
  const url = spec.is === "remote-server" ? spec.url.name : spec.is === "model" ? spec.endpoint.name : "";
  const services = url ? followHost(cluster, url, partsOf(subject).namespace).services : [];
  return [...referencesOf(spec).map(({ target }) => target), ...services];
}

function indexUsers(cluster: Cluster): Map<Subject, Subject[]> {
  const users = new Map<Subject, Subject[]>();
  const add = (target: Subject, user: Subject): void => {
    const known = users.get(target);
    if (!known) users.set(target, [user]);
    else if (known.at(-1) !== user) known.push(user);
  };
  const targets = cluster.queries.memoize("targets", (subject) => targetsOf(cluster, subject));
  for (const subject of cluster.objects.keys()) for (const target of targets(subject)) add(target, subject);
  for (const target of [...users.keys()]) {
    const makers = cluster.data(target)?.makers ?? [providerOf(cluster, target)];
    for (const maker of makers) if (maker && maker.subject !== target) add(maker.subject, target);
  }
  return users;
}

export function graphOf(cluster: Cluster): Graph {
  const { queries } = cluster;
  const index = queries.lazy("users", () => indexUsers(cluster));
  const users = (subject: Subject): readonly Subject[] => index().get(subject) ?? [];
  function withDependants(subjects: readonly Subject[]): Set<Subject> {
    const seen = new Set(subjects);
    for (const used of seen) for (const user of users(used)) seen.add(user);
    return seen;
  }
  return {
    users,
    below: queries.memoize("below", (agent) => {
      const paths = new Map<Subject, readonly Subject[]>([[agent, []]]);
      for (const [caller, path] of paths) {
        for (const target of subAgentsOf(cluster, caller)) {
          if (!paths.has(target)) paths.set(target, [...path.slice(0, LONGEST_PATH - 1), target]);
        }
      }
      paths.delete(agent);
      return paths;
    }),
    agentsAbove: queries.memoize("agents above", (subject) =>
      [...withDependants([subject])]
        .filter((user) => user !== subject && AGENT_KINDS.some((kind) => user.startsWith(`${kind}/`)))
        .sort(),
    ),
    withDependants,
  };
}
