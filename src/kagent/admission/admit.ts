import { placeOf, type Manifest } from "../../manifests/manifest.js";
import type { Problem } from "../../model/problem.js";
import { code } from "../../model/prose.js";
import type { Installation } from "../chart/installation.js";
import { subjectOfManifest } from "../cluster.js";
import { readSpec } from "../read/read.js";

/** Why the API server would refuse a kagent object. */
export function admit(
  manifest: Manifest,
  _installation: Pick<Installation, "version" | "versionKnown" | "newerThanKnown">,
): Problem[] {
  const spec = readSpec(manifest);
  return (spec?.is === "agent" ? spec.servers : []).flatMap(({ requireApproval, toolNames }) =>
    requireApproval
      .filter((approval) => !toolNames.some(({ name }) => name === approval.name))
      .map(({ name, keys }) => ({
        rule: "schema",
        subject: subjectOfManifest(manifest),
        key: `requireApproval ${name}`,
        message: `\`requireApproval\` names ${code(name)}, which is not in the entry's \`toolNames\`, so the API server refuses the agent.`,
        fix: "Add it to `toolNames`, or take it out of `requireApproval`.",
        at: placeOf(manifest, keys),
      })),
  );
}
