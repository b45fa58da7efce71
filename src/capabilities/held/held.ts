import { SECRET_MAKERS } from "../../kagent/kinds.js";
import { groupBy, unique } from "../../model/collections.js";
import type { Subject } from "../../model/subject.js";
import type { Capability } from "../capability.js";
import type { Scene } from "../scene.js";
import { agentCapabilities } from "./agent.js";
import { modelCapabilities } from "./model.js";
import {
  hostedServerCapabilities,
  remoteServerCapabilities,
  secretCapabilities,
  serviceCapabilities,
} from "./shared.js";

export function capabilityKey({ kind, id }: Capability): string {
  return [kind, ...id].join("\0");
}

function listed(scene: Scene, subject: Subject): Capability[] {
  const [object, spec, agent] = [
    scene.cluster.objects.get(subject),
    scene.cluster.spec(subject),
    scene.agent(subject),
  ];
  if (!object) return [];
  if (agent) return agentCapabilities(scene, agent);
  if (spec?.is === "remote-server") return remoteServerCapabilities(scene, object, spec);
  if (spec?.is === "hosted-server") return hostedServerCapabilities(scene, object, spec);
  if (spec?.is === "model") return modelCapabilities(scene, object, spec);
  if (object.kind === "Service") return serviceCapabilities(scene, object);
  return SECRET_MAKERS.has(object.kind) ? secretCapabilities(object) : [];
}

/** All that an object holds, tools aside. What it holds twice, as through two entries for one server, adds up. */
export function capabilitiesOf(scene: Scene, subject: Subject): Capability[] {
  return [...groupBy(listed(scene, subject), capabilityKey).values()].map((all) => {
    const [first] = all;
    if (all.length === 1 && first.grants.length < 2) return first;
    const from = all.every((each) => each.from === first.from) ? first.from : undefined;
    return {
      ...first,
      from,
      grants: unique(all.flatMap(({ grants }) => grants)).sort(),
      uses: all.flatMap(({ uses }) => uses ?? []),
    };
  });
}
