import type { ClusterObject } from "../../../cluster/cluster.js";
import type { Purpose } from "../../../model/causes/references.js";
import { toData, type Reference } from "../../v0/resolve/references.js";
import type { V1Spec } from "../read/read.js";
import type { Target } from "../read/template.js";
import type { CompiledAgent } from "./agent.js";

/** A reference, and the object in which it is written. */
export interface HeldReference extends Reference {
  readonly holder: ClusterObject;
}

function to(purpose: Purpose, targets: readonly (Target | undefined)[]): Reference[] {
  return targets.flatMap((each) => (each ? [{ target: each.target, keys: each.keys, purpose }] : []));
}

/** Every object that one object names. */
export function v1ReferencesOf(spec: V1Spec): Reference[] {
  switch (spec.is) {
    case "agent":
      return [
        ...[spec.template, spec.harness].flatMap((part, index) =>
          part && "is" in part ? v1ReferencesOf(part) : to(index === 0 ? "template" : "harness", [part]),
        ),
        ...to("policy", spec.policies),
      ];
    case "template":
      return [
        ...to("model", [spec.model]),
        ...to("server", spec.bindings),
        ...to("sub-agent", spec.subAgents),
        ...toData("prompt", [spec.prompt.from]),
        ...toData("fragments", spec.prompt.fragments),
        ...toData("output-schema", [spec.outputSchemaFrom]),
      ];
    case "harness":
      return to("model", spec.models);
    case "policy":
      return toData(
        "header",
        spec.destinations.map(({ credential }) => credential?.secret),
      );
    case "sandbox-template":
      return to("policy", spec.policies);
    case "model-provider":
      return toData("api-key", [spec.secret]);
  }
}

/** The references of an Agent and of each of its parts, since a part has no status of its own. */
export function agentReferences(agent: CompiledAgent): HeldReference[] {
  const parts = [...agent.members, ...(agent.harness ? [agent.harness] : []), ...agent.policies];
  return [agent, ...parts.filter(({ object }) => object !== agent.object)].flatMap(({ object, spec }) =>
    v1ReferencesOf(spec).map((reference) => ({ ...reference, holder: object })),
  );
}
