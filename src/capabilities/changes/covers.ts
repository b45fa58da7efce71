import { isWithin, type Requirement } from "../../cluster/selectors.js";
import type { CapabilityKind } from "../capability.js";
import { pathCovers, type EgressPath } from "../egress-path.js";
import { ANYWHERE } from "../held/identity.js";
import { permissionCovers } from "../rbac.js";

type Covers = (held: string, wanted: string) => boolean;

const isPath = (grant: string): boolean => grant.startsWith("{");

/** For the kinds in which one grant can include another. */
const COVERS: Partial<Record<CapabilityKind, Covers>> = {
  rbac: permissionCovers,
  namespaces: (held, wanted) =>
    isWithin(JSON.parse(wanted) as Requirement[], JSON.parse(held) as Requirement[]),
  egress: (held, wanted) =>
    held === ANYWHERE ||
    (isPath(held) &&
      isPath(wanted) &&
      pathCovers(JSON.parse(held) as EgressPath, JSON.parse(wanted) as EgressPath)),
};

/** Whether `held` allows all that `wanted` does. */
export function coversAll(kind: CapabilityKind, held: readonly string[], wanted: readonly string[]): boolean {
  const exact = new Set(held);
  const covers = COVERS[kind];
  return wanted.every(
    (grant) => exact.has(grant) || (covers !== undefined && held.some((each) => covers(each, grant))),
  );
}

/** Bindings and egress rules add up, so each is judged against all the others of its kind. */
export function addsUp(kind: CapabilityKind): boolean {
  return kind === "rbac" || kind === "egress";
}
