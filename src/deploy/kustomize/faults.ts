import { basename } from "node:path/posix";
import { placeOf } from "../../manifests/manifest.js";
import { unique } from "../../model/collections.js";
import { fileLine, type Place } from "../../model/problem.js";
import { hasPlaceholder } from "../../model/secrets.js";
import { runProgram } from "../program.js";
import type { Workspace } from "../workspace.js";
import type { Followed } from "./follow.js";
import { omissionKey, type Omission } from "./kustomization.js";

/** Something in a kustomization's files for which kustomize refuses all of it. */
export interface Fault {
  readonly key: string;
  /** The same after a move. */
  readonly signature: string;
  readonly at: Place;
  readonly reason: string;
  /** Such a file is often kept out of git, and then is there for whoever applies the folder by hand. */
  readonly mayBeUntracked?: boolean;
  /** A Flux source may bring it in from another repository. */
  readonly mayBeIncluded?: boolean;
}

function listingFault({ key, reason, climbsOut }: Omission): string | undefined {
  if (hasPlaceholder(key)) return undefined;
  if (reason === "loop") return `${key || "."} includes itself`;
  if (reason === "missing") return `${key} is listed, but there is no such file or kustomization`;
  return climbsOut ? `${key} is listed, but leads above the root of the repository` : undefined;
}

function listingFaults({ kustomizations }: Followed): Fault[] {
  return kustomizations.flatMap(({ folder, omissions }) =>
    omissions.flatMap((omission) => {
      const { key, at, climbsOut = false } = omission;
      const reason = listingFault(omission);
      if (!reason) return [];
      return {
        key: omissionKey(folder, key),
        signature: `${omission.reason === "loop" ? "loop" : "missing"} ${basename(key)}`,
        at,
        reason,
        mayBeUntracked: climbsOut || at.keys.some((each) => String(each).endsWith("Generator")),
        mayBeIncluded: omission.reason === "missing",
      };
    }),
  );
}

/** Our parser is not kustomize's, so only kustomize can say that a file is unreadable. */
function syntaxError(workspace: Workspace, path: string): string | undefined {
  const entry = workspace.layout.tree.entries.get(path);
  if (!entry) return undefined;
  const result = runProgram(workspace, {
    program: "kustomize",
    args: ["build", "."],
    copied: new Map([["file.yaml", entry]]),
    written: new Map([["kustomization.yaml", "resources: [file.yaml]"]]),
  });
  if (!("reason" in result) || result.reason !== "refused") return undefined;
  return /yaml: (line \d+: .*?)(?: in File|': |$)/.exec(result.error)?.[1] ?? "it is not valid YAML";
}

function fileFaults(workspace: Workspace, path: string): Fault[] {
  const { layout, kinds } = workspace;
  const fault = (what: string, at: Place, reason: string): Fault[] => [
    { key: `${path} ${what}`, signature: `${what} ${basename(path)}`, at, reason },
  ];
  const doubled = layout.manifests(path).find(({ duplicateKeys }) => duplicateKeys.length > 0);
  const keys = doubled?.duplicateKeys[0];
  if (doubled && keys) {
    const hint =
      keys.length === 1 && /^(apiVersion|kind)$/.test(String(keys[0])) ? ", as if a --- were lost" : "";
    return fault("keys", placeOf(doubled, keys), `${path} has the key ${String(keys.at(-1))} twice${hint}`);
  }
  const [problem] = layout.parsed.get(path)?.problems ?? [];
  // A file that may hold objects of ours has an error of its own.
  if (!problem || problem.pastLimit || layout.texts([path]).some(kinds.mayHoldOurs)) return [];
  const error = syntaxError(workspace, path);
  return error ? fault("syntax", fileLine(path, problem.line), `${path}: ${error}`) : [];
}

/** Found without building, so that they are known of parts which nothing else makes us build. */
export function faultsOf(workspace: Workspace, followed: Followed): Fault[] {
  const files = unique(followed.kustomizations.flatMap(({ resources }) => resources)).filter((path) =>
    workspace.layout.isFile(path),
  );
  return [...listingFaults(followed), ...files.flatMap((path) => fileFaults(workspace, path))];
}
