import type { ClusterObject } from "../../../cluster/cluster.js";
import type { Counted, Refused } from "../../../model/causes/compile.js";
import { uniqueBy } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import type { ObjectProblem } from "../../checks/object-problem.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { ModelSpec } from "../../v0/read/model.js";
import type { RemoteServerSpec } from "../../v0/read/servers.js";
import type { CompiledAgent } from "../resolve/agent.js";

/** A problem of an Agent, and the object in which it is written. */
export interface PartProblem extends ObjectProblem {
  readonly holder: ClusterObject;
}

/** A server or model, and where an Agent's part names it. */
export interface Use<Spec> {
  readonly object: ClusterObject;
  readonly spec: Spec;
  readonly namedAt: Spot;
}

export type Spot = Pick<PartProblem, "holder" | "keys">;

/** A field of a server or model. The chart's have no lines, so there it is the reference. */
export function fieldOf({ object, namedAt }: Use<unknown>, keys: KeyPath): Spot {
  return object.provenance === "manifest" ? { holder: object, keys } : namedAt;
}

/** An error that fails the Agent, or a warning where we cannot be sure that it does. */
export function failure(isCertain: boolean): Pick<PartProblem, "rejectsAgent" | "atMost"> {
  return isCertain ? { rejectsAgent: true } : { atMost: "warning" };
}

export function refuses(
  { runtime }: CompiledAgent,
  spot: Spot,
  what: { refused: Refused; name: string; detail?: string },
  isCertain = true,
): PartProblem {
  return {
    ...spot,
    ...failure(isCertain),
    cause: { type: "harness-incompatible", runtime, ...what },
    key: [runtime, what.refused, what.name, what.detail].join(" "),
  };
}

export function pastSandboxLimit(
  spot: Spot,
  counted: Counted,
  found: number,
  most: number,
  isCertain = true,
): PartProblem[] {
  if (found <= most) return [];
  const cause = { type: "past-sandbox-limit", counted, found, most } as const;
  return [{ ...spot, ...failure(isCertain), rule: "harness-incompatible", cause, key: counted }];
}

/** `claude` and `codex` wrap a vendor's program, which takes far less than kagent's own. */
export function isVendorRuntime({ runtime }: CompiledAgent): boolean {
  return runtime === "claude" || runtime === "codex";
}

export function modelsOf(cluster: EnvironmentModel, { members, harness }: CompiledAgent): Use<ModelSpec>[] {
  const named = [
    ...members.flatMap(({ object, spec }) => (spec.model ? [{ ...spec.model, holder: object }] : [])),
    ...(harness?.spec.models.map((model) => ({ ...model, holder: harness.object })) ?? []),
  ];
  return uniqueBy(named, ({ target }) => target).flatMap(({ target, holder, keys }) => {
    const [object, spec] = [cluster.objects.get(target), cluster.spec(target)];
    return object && spec?.is === "model" ? [{ object, spec, namedAt: { holder, keys } }] : [];
  });
}

export function serversOf(cluster: EnvironmentModel, { members }: CompiledAgent): Use<RemoteServerSpec>[] {
  const uses = members.flatMap(({ object: holder, servers }) =>
    servers.flatMap(({ binding: { target, keys }, server: { object } }) => {
      const spec = cluster.spec(target);
      return object && spec?.is === "remote-server" ? [{ object, spec, namedAt: { holder, keys } }] : [];
    }),
  );
  return uniqueBy(uses, ({ object }) => object);
}
