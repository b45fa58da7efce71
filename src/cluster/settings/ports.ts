import { placeOf } from "../../manifests/manifest.js";
import type { DependencySetting } from "../../model/setting.js";
import { listAt, textAt, valueAt } from "../../model/values.js";
import type { Cluster, ClusterObject } from "../cluster.js";
import { podKeys, servicesOf } from "../pods.js";
import { setting } from "./values.js";

/** Which container each port of a Service leads to. Another one may be past a guarding sidecar. */
export function portSettings(cluster: Cluster, workload: ClusterObject): DependencySetting[] {
  const keys = podKeys(workload);
  if (!keys) return [];
  const pod = valueAt(workload.body, ...keys, "spec");
  const running = [
    ...listAt(pod, "containers"),
    ...listAt(pod, "initContainers").filter((each) => textAt(each, "restartPolicy") === "Always"),
  ];
  if (running.length < 2) return [];
  return servicesOf(cluster, workload).flatMap((service) =>
    listAt(service.body, "spec", "ports").map((port, index) => {
      const target = textAt(port, "targetPort") || textAt(port, "port");
      const listener = running.find((container) =>
        listAt(container, "ports").some((each) =>
          [textAt(each, "name"), textAt(each, "containerPort")].includes(target),
        ),
      );
      const reached = textAt(listener, "name") || `port ${target}`;
      const at = placeOf(service, ["spec", "ports", index]);
      return {
        ...setting("field", `${service.name}:${textAt(port, "port")}`, reached, reached, at),
        rule: `${service.subject} ports`,
      };
    }),
  );
}
