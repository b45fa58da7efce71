import { basename } from "node:path/posix";
import { placeOf } from "../../manifests/manifest.js";
import { fileLine, type Place } from "../../model/problem.js";
import { textAt, valueAt } from "../../model/values.js";
import { runProgram } from "../program.js";
import type { Workspace } from "../workspace.js";

/** Something in a kustomization's files for which kustomize refuses all of it. */
export interface BuildProblem {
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

export function problemAt(at: Place, what: string, reason: string): BuildProblem {
  return { key: `${at.path} ${what}`, signature: `${what} ${basename(at.path)}`, at, reason };
}

/** Our parser is not kustomize's, so only kustomize can say that a file is unreadable. */
function complaintAbout(workspace: Workspace, path: string): string | undefined {
  const entry = workspace.layout.tree.entries.get(path);
  if (!entry) return undefined;
  const result = runProgram(workspace, {
    program: "kustomize",
    args: ["build", "."],
    copied: new Map([["file.yaml", entry]]),
    written: new Map([["kustomization.yaml", "resources: [file.yaml]"]]),
  });
  return "reason" in result && result.reason === "refused" ? result.error : undefined;
}

export function syntaxProblem(workspace: Workspace, path: string): BuildProblem | undefined {
  const { layout, kinds } = workspace;
  const [problem] = layout.parsed.get(path)?.problems ?? [];
  // A file that may hold objects of ours has an error of its own.
  if (!problem || problem.pastLimit || layout.texts([path]).some(kinds.mayHoldOurs)) return undefined;
  const complaint = complaintAbout(workspace, path);
  if (!complaint || !/yaml/i.test(complaint.replaceAll("file.yaml", ""))) return undefined;
  const error = /yaml: (line \d+: .*?)(?: in File|': |$)/.exec(complaint)?.[1] ?? "it is not valid YAML";
  return problemAt(fileLine(path, problem.line), "syntax", `${path}: ${error}`);
}

function doubledKey({ layout }: Workspace, path: string): BuildProblem | undefined {
  const doubled = layout.manifests(path).find(({ duplicateKeys }) => duplicateKeys.length > 0);
  const keys = doubled?.duplicateKeys[0];
  if (!doubled || !keys) return undefined;
  const hint =
    keys.length === 1 && /^(apiVersion|kind)$/.test(String(keys[0])) ? ", as if a --- were lost" : "";
  return problemAt(placeOf(doubled, keys), "keys", `${path} has the key ${String(keys.at(-1))} twice${hint}`);
}

function strayDocument(workspace: Workspace, path: string): BuildProblem | undefined {
  const stray = workspace.layout.parsed
    .get(path)
    ?.documents.find(
      ({ value }) =>
        value && !valueAt(value, "items") && !(textAt(value, "kind") && valueAt(value, "metadata", "name")),
    );
  // One of ours has an error of its own.
  if (!stray || workspace.kinds.mayHoldOurs(JSON.stringify(stray.value))) return undefined;
  if (!/missing \w+/.test(complaintAbout(workspace, path) ?? "")) return undefined;
  const lacking = textAt(stray.value, "kind") ? "metadata.name" : "kind";
  const at = { path, document: stray.index, keys: [] };
  return problemAt(at, "document", `${path} has a document with no ${lacking}`);
}

/** Why kustomize cannot take a file as a resource. */
export function fileProblem(workspace: Workspace, path: string): BuildProblem | undefined {
  return doubledKey(workspace, path) ?? syntaxProblem(workspace, path) ?? strayDocument(workspace, path);
}
