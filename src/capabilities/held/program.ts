import type { ClusterObject } from "../../kagent/cluster.js";
import { imageArtifact, packagesOf, type Artifact } from "../../kagent/program.js";
import type { Named } from "../../kagent/v0/read/cursor.js";
import type { Pod } from "../../kagent/v0/read/pod.js";
import { placeOf } from "../../manifests/manifest.js";
import { fingerprint } from "../../model/hash.js";
import { code, type Prose } from "../../model/prose.js";
import { hasPlaceholder, masked } from "../../model/secrets.js";
import { textsAt } from "../../model/values.js";
import { nameMatcher } from "../../settings/patterns.js";
import type { Capability } from "../capability.js";
import type { Scene } from "../scene.js";

const SHELL = /(^|\/)(ba|a|da|z)?sh$/;

function artifactCapability(
  kind: "image" | "package",
  owner: ClusterObject,
  artifact: Artifact,
  role: string = kind,
): Capability {
  const { name, identity, pinned, keys } = artifact;
  const shown = `${code(name)}${pinned ? "" : " (not pinned)"}`;
  const id = kind === "image" ? [role] : [identity];
  return {
    kind,
    item: kind === "image" ? role : identity,
    id,
    grants: [name],
    what: role,
    shown,
    does: `runs ${role} ${shown}`,
    at: placeOf(owner, keys),
    traits: { pinned },
    uses: [`${kind} ${identity}`],
  };
}

/** With no patterns, every image is trusted. A pattern may name an image with or without its version. */
export function imageTrust(patterns: readonly string[]): (image: string) => boolean {
  const matches = nameMatcher(patterns);
  return (name) =>
    patterns.length === 0 ||
    hasPlaceholder(name.split("/")[0] ?? "") ||
    matches(name) ||
    matches(imageArtifact({ name, keys: [] }).identity);
}

export function describeCommand({ command }: Pod): Prose {
  return command.length > 0
    ? code(textsAt(masked(command.map(({ name }) => name))).join(" "))
    : "the image's own";
}

/** The code that a BYO agent or an MCPServer runs. */
export function programCapabilities(
  scene: Scene,
  owner: ClusterObject,
  pod: Pod,
  adapter?: Named,
): Capability[] {
  const image = pod.image && imageArtifact(pod.image);
  const packages = owner.kind === "MCPServer" ? packagesOf(pod) : [];
  // A package has a row of its own, so a new version of it is not also a new command.
  const words = pod.command.map(({ name }) =>
    packages.reduce((word, each) => word.replace(each.name, ""), name),
  );
  const imageAs = (role: string, artifact: Artifact): Capability => ({
    ...artifactCapability("image", owner, artifact, role),
    traits: { pinned: artifact.pinned, untrusted: !scene.trustsImage(artifact.name) },
  });
  const shown = describeCommand(pod);
  const command: Capability = {
    kind: "command",
    item: "command",
    id: [],
    grants: [fingerprint(words)],
    what: "command",
    shown,
    does: pod.command.length > 0 ? `starts with ${shown}` : "starts with its image's own command",
    at: placeOf(owner, pod.command[0]?.keys ?? pod.keys),
    traits: { pinned: image?.pinned ?? false },
    // A shell's arguments are the program.
    uses: words
      .slice(0, 1)
      .map(
        (program) => `program ${image?.identity ?? ""} ${SHELL.test(program) ? fingerprint(words) : program}`,
      ),
  };
  return [
    ...(image ? [imageAs("image", image)] : []),
    ...(adapter ? [imageAs("adapter image", imageArtifact(adapter))] : []),
    ...packages.map((each) => artifactCapability("package", owner, each)),
    command,
  ];
}
