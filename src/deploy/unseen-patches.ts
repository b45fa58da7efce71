import { placeOf } from "../manifests/manifest.js";
import type { Manifest } from "../model/manifest.js";
import { listAt, textAt } from "../model/values.js";
import { notAnalysed } from "./built.js";
import { deployerName, sourceKeys } from "./deployers.js";
import type { Unit } from "./unit.js";
import type { Workspace } from "./workspace.js";

function patchesOf({ kind, body }: Manifest): unknown[] {
  const holders =
    kind === "Application" ? sourceKeys(body).map((keys) => [...keys, "kustomize"]) : [["spec"]];
  return holders.flatMap((keys) => listAt(body, ...keys, "patches"));
}

/** A source in another repository is none of our business, until a patch says that it holds objects of ours. */
export function withUnseenPatches({ kinds }: Workspace, unit: Unit): Unit {
  const { deployer, path, releases, problems, root } = unit;
  if (!deployer || path !== undefined || root !== undefined || releases.length > 0) return unit;
  const patches = patchesOf(deployer).filter(
    (patch) =>
      kinds.ourKinds.includes(textAt(patch, "target", "kind")) || kinds.mayHoldOurs(textAt(patch, "patch")),
  );
  if (patches.length === 0) return unit;
  const cause = { type: "patch-for-unseen-source", deployer: deployerName(deployer) } as const;
  return {
    ...unit,
    problems: [
      ...problems,
      notAnalysed(`${deployer.name} patches`, placeOf(deployer, ["spec"]), cause, patches),
    ],
  };
}
