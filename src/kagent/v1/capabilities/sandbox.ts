import { placeOf } from "../../../manifests/manifest.js";
import type { Grant } from "../../../model/capability.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { named, variableGrant } from "../../v0/capabilities/pod.js";
import { programGrants } from "../../v0/capabilities/program.js";
import { imageArtifact } from "../../v0/program.js";
import type { HarnessRuntime, Sandbox } from "../read/harness.js";
import type { Read } from "../read/read.js";
import type { CompiledAgent } from "../resolve/agent.js";

const STOCK_IMAGES: Partial<Record<HarnessRuntime, string>> = {
  kagent: "ghcr.io/kagent-dev/kagent/golang-adk",
  codex: "ghcr.io/kagent-dev/kagent/codex-harness",
  claude: "ghcr.io/kagent-dev/kagent/claude-harness",
};

/** What runs in a sandbox, and where its files go. With no image, the release's own runs. */
export function sandboxGrantsOf(
  cluster: EnvironmentModel,
  { object, spec }: Read<Sandbox>,
  runtime?: HarnessRuntime,
): Grant[] {
  const { image, command, env, snapshots } = spec;
  const stock = runtime !== undefined && (!image || imageArtifact(image).identity === STOCK_IMAGES[runtime]);
  const program = programGrants(cluster, object, { image, command, keys: image?.keys ?? ["spec"] }).map(
    (grant) => ({
      ...grant,
      traits: { ...grant.traits, stock: stock && (grant.kind === "image" || command.length === 0) },
    }),
  );
  return [
    ...program,
    ...env.map((variable) => variableGrant(cluster, object, { ...variable, value: variable.literal })),
    ...(snapshots
      ? [
          {
            ...named(object, snapshots),
            kind: "snapshots",
            item: "snapshotPolicy.location",
            key: [],
            values: [snapshots.name.replace(/\/+$/, "")],
          } as const,
        ]
      : []),
  ];
}

/** Only the chart can take the shell away, and only under `kagent`. */
export function shellGrants(
  { installation }: EnvironmentModel,
  { object, harness, runtime }: CompiledAgent,
): Grant[] {
  const { disableBash, bashAt } = installation.runtimeDefaults;
  if (runtime === "kagent" && disableBash) return [];
  const harnessAt = placeOf(object, ["spec", "harnessRef"]);
  // An edit is shown at the chart when the Agent stays as it was.
  const at =
    runtime === "kagent"
      ? harnessAt
      : harness
        ? placeOf(harness.object, harness.spec.runtimeKeys)
        : harnessAt;
  return [
    {
      kind: "shell",
      item: "shell",
      key: [],
      values: [],
      at,
      chartAt: runtime === "kagent" ? bashAt : undefined,
    },
  ];
}
