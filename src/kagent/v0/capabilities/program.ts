import type { ClusterObject } from "../../../cluster/cluster.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { Grant } from "../../../model/capability.js";
import { fingerprint } from "../../../model/hash.js";
import { masked } from "../../../model/secrets.js";
import { textsAt } from "../../../model/values.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { imageArtifact, packagesOf, type Artifact } from "../program.js";
import type { Named } from "../read/cursor.js";
import type { Pod } from "../read/pod.js";

const SHELL = /(^|\/)(ba|a|da|z)?sh$/;

function artifactGrant(
  kind: "image" | "package",
  owner: ClusterObject,
  { name, identity, pinned, keys }: Artifact,
  role: string,
): Grant {
  const item = kind === "image" ? role : identity;
  return {
    kind,
    item,
    key: [item],
    values: [name],
    at: placeOf(owner, keys),
    role,
    name,
    traits: { pinned },
    uses: [`${kind} ${identity}`],
  };
}

export function maskedCommand({ command }: Pick<Pod, "command">): string[] {
  return textsAt(masked(command.map(({ name }) => name)));
}

/** The code that a BYO agent or an MCPServer runs. */
export function programGrants(
  cluster: EnvironmentModel,
  owner: ClusterObject,
  pod: Pick<Pod, "image" | "command" | "keys">,
  adapter?: Named,
): Grant[] {
  const image = pod.image && imageArtifact(pod.image);
  const packages = owner.kind === "MCPServer" ? packagesOf(pod) : [];
  // A package has a row of its own, so a new version of it is not also a new command.
  const words = pod.command.map(({ name }) =>
    packages.reduce((word, each) => word.replace(each.name, ""), name),
  );
  const imageAs = (role: string, artifact: Artifact): Grant => ({
    ...artifactGrant("image", owner, artifact, role),
    traits: { pinned: artifact.pinned, untrusted: !cluster.isTrustedImage(artifact.name) },
  });
  return [
    ...(image ? [imageAs("image", image)] : []),
    ...(adapter ? [imageAs("adapter image", imageArtifact(adapter))] : []),
    ...packages.map((each) => artifactGrant("package", owner, each, "package")),
    {
      kind: "command",
      item: "command",
      key: [],
      values: [fingerprint(words)],
      at: placeOf(owner, pod.command[0]?.keys ?? pod.keys),
      words: maskedCommand(pod),
      traits: { pinned: image?.pinned ?? false },
      // A shell's arguments are the program.
      uses: words
        .slice(0, 1)
        .map(
          (program) =>
            `program ${image?.identity ?? ""} ${SHELL.test(program) ? fingerprint(words) : program}`,
        ),
    },
  ];
}
