import { pathCovers } from "../cluster/egress-path.js";
import { permissionCovers } from "../cluster/rbac.js";
import { isWithin } from "../cluster/selectors.js";
import { allowsAnyEgress, type Capability, type Grant, type GrantOf } from "../model/capability.js";
import type { EgressPath } from "../model/network.js";
import { power, type Tool, type ToolNature } from "../model/tool.js";
import { settingDirection } from "./settings.js";
import { changedFields } from "./unread-fields.js";

/** How the head's capability stands to the base's. What is `unordered` counts as wider. */
export type Order = "same" | "wider" | "narrower" | "unordered";

/** Whether the grants of one kind that are `held` allow all that `wanted` does. */
type Covers<Kind extends Grant["kind"]> = (held: readonly GrantOf<Kind>[], wanted: GrantOf<Kind>) => boolean;

function hasValues(held: readonly Grant[], wanted: Grant): boolean {
  const had = new Set(held.flatMap(({ values }) => values));
  return wanted.values.every((value) => had.has(value));
}

/** The kinds in which one value can include another. In the rest, a subset of the values is narrower. */
const COVERS: { readonly [Kind in Grant["kind"]]?: Covers<Kind> } = {
  endpoint: (held, wanted) =>
    hasValues(held, wanted) ||
    (wanted.address !== undefined && held.some(({ address }) => address === wanted.address)),
  // A wildcard stands for exactly one label.
  origin: (held, wanted) =>
    hasValues(held, wanted) ||
    hasValues(held, {
      ...wanted,
      values: wanted.values.map((origin) => origin.replace(/\/\/[\w-]+\./, "//*.")),
    }),
  rbac(held, wanted) {
    const had = new Set(held.flatMap(({ values }) => values));
    const wild = [...had].filter((permission) => permission.includes("*"));
    return wanted.values.every(
      (each) => had.has(each) || wild.some((permission) => permissionCovers(permission, each)),
    );
  },
  namespaces: (held, wanted) =>
    hasValues(held, wanted) || held.some(({ requirements }) => isWithin(wanted.requirements, requirements)),
  egress(held, wanted) {
    const pathOf = ({ allows }: GrantOf<"egress">): EgressPath | undefined =>
      typeof allows === "object" && "path" in allows ? allows.path : undefined;
    const path = pathOf(wanted);
    return (
      hasValues(held, wanted) ||
      held.some((grant) => {
        const outer = pathOf(grant);
        return (
          allowsAnyEgress(grant) || (outer !== undefined && path !== undefined && pathCovers(outer, path))
        );
      })
    );
  },
};

export function covers(held: readonly Grant[], wanted: Grant): boolean {
  const test = (COVERS[wanted.kind] ?? hasValues) as typeof hasValues;
  return test(held, wanted);
}

export function toolCovers(held: Pick<Tool, "gated"> & ToolNature, wanted: Tool): boolean {
  return (!held.gated || wanted.gated) && power(held) >= power(wanted);
}

function allows(held: Capability, wanted: Capability): boolean {
  if (held.kind === "tool" || wanted.kind === "tool")
    return held.kind === "tool" && wanted.kind === "tool" && toolCovers(held, wanted);
  if (held.kind === "setting" || wanted.kind === "setting")
    return (
      held.kind === "setting" &&
      wanted.kind === "setting" &&
      (held.content === wanted.content || settingDirection(held, wanted) === "narrower")
    );
  // What we cannot read may mean anything, so no edit of it narrows.
  if (held.kind === "unread" || wanted.kind === "unread")
    return held.kind === "unread" && wanted.kind === "unread" && changedFields(held, wanted).length === 0;
  return held.kind === wanted.kind && covers([held], wanted);
}

/** Compares two states of one capability. */
export function orderOf(before: Capability, after: Capability): Order {
  const [within, beyond] = [allows(before, after), allows(after, before)];
  if (within) return beyond ? "same" : "narrower";
  return beyond ? "wider" : "unordered";
}
