import { basename } from "node:path/posix";
import { placeOf } from "../../manifests/manifest.js";
import { groupBy, unique, uniqueBy } from "../../model/collections.js";
import { fileLine } from "../../model/problem.js";
import { hasPlaceholder } from "../../model/secrets.js";
import { isKustomizationFile } from "../layout.js";
import { runProgram } from "../program.js";
import type { Workspace } from "../workspace.js";
import { problemAt, fileProblem, syntaxProblem, type BuildProblem } from "./file-problems.js";
import { deployable, levels, type Followed } from "./follow.js";
import { omissionKey, transforms, type Kustomization, type Omission } from "./kustomization.js";
import { failsAnywhere, runKustomize, signatureOf } from "./run.js";

/** With only this beside one key, kustomize reads that key and stops before it loads anything. */
const UNBUILT = { kind: "Unbuilt" };

/** Ours is the stricter reader, so only kustomize can say that a key is wrong. */
function keyError(workspace: Workspace, { at }: Kustomization, key: string): string | undefined {
  const value = workspace.layout.fields(at.path)?.[key];
  if (!/^\w+$/.test(key) || /^kind$/i.test(key) || value === undefined) return undefined;
  const result = runProgram(workspace, {
    program: "kustomize",
    args: ["build", "."],
    copied: new Map(),
    written: new Map([["kustomization.yaml", JSON.stringify({ [key]: value, ...UNBUILT })]]),
  });
  const error = "reason" in result && result.reason === "refused" ? result.error : "";
  return /^invalid Kustomization: json: (.*)/.exec(error)?.[1];
}

function listingError({ key, reason }: Omission): string | undefined {
  if (hasPlaceholder(key)) return undefined;
  if (reason === "loop") return `${key || "."} includes itself`;
  if (reason === "missing") return `${key} is listed, but there is no such file or kustomization`;
  return reason === "above-root" ? `${key} is listed, but leads above the root of the repository` : undefined;
}

function omittedProblems(workspace: Workspace, level: Kustomization, isRewritten: boolean): BuildProblem[] {
  return level.omissions.flatMap((omission) => {
    const { key, at } = omission;
    const reason =
      omission.reason === "malformed" && !isRewritten
        ? keyError(workspace, level, key)
        : listingError(omission);
    if (!reason) return [];
    return {
      key: omissionKey(level.folder, key),
      signature: `${omission.reason} ${basename(key)}`,
      at,
      reason,
      mayBeUntracked:
        omission.reason === "above-root" ||
        (omission.reason === "missing" && at.keys.some((each) => String(each).endsWith("Generator"))),
      mayBeIncluded: omission.reason === "missing",
    };
  });
}

/** The kustomization file itself. */
function ownProblem(workspace: Workspace, { at: { path }, folder }: Kustomization): BuildProblem | undefined {
  const { layout, kinds } = workspace;
  const fields = layout.fields(path);
  if (layout.parsed.get(path)?.problems.length) {
    // Above objects of ours, it has an error of its own.
    const isAboveOurs = layout
      .under(folder)
      .some((entry) => layout.parsed.has(entry.path) && layout.manifests(entry.path).some(kinds.isOurs));
    return fields || isAboveOurs ? undefined : syntaxProblem(workspace, path);
  }
  const isEmpty = Object.entries(fields ?? {}).every(
    ([key, value]) => value === null || key === "kind" || key === "apiVersion",
  );
  return isEmpty ? problemAt(fileLine(path), "empty", `${path} is empty`) : undefined;
}

/** A Component under `resources`, or a Kustomization under `components`. */
function misplaced({ top, children }: Followed): BuildProblem[] {
  return children.flatMap((child) => {
    if (typeof child === "string") return [];
    const { folder, fields } = child.top;
    const [right, wrong] =
      fields.kind === "Component"
        ? (["components", "resources"] as const)
        : (["resources", "components"] as const);
    return top[wrong].includes(folder) && child.top.omissions.every(({ key }) => key !== "kind")
      ? problemAt(
          top.at,
          `kind ${basename(folder)}`,
          `${folder} is under ${wrong}, and belongs under ${right}`,
        )
      : [];
  });
}

function mayRename(level: Kustomization): boolean {
  return transforms(level) || level.omissions.some(({ alters }) => alters);
}

/** One object twice in one list. Ours have a rule of their own, and what is transformed first may differ by then. */
function repeated({ layout, kinds }: Workspace, { top, children }: Followed): BuildProblem[] {
  const objects = children
    .flatMap((child) => {
      if (typeof child === "string") return deployable(layout, child);
      const isAsWritten = top.resources.includes(child.top.folder) && !child.kustomizations.some(mayRename);
      return isAsWritten ? child.objects : [];
    })
    .filter((object) => object.name && !kinds.isOurs(object));
  const byId = groupBy(objects, ({ group, version, kind, namespace, name }) =>
    [group, version, kind, namespace, name].join(" "),
  );
  return [...byId].flatMap(([id, [first, second]]) => {
    if (!second) return [];
    const places = unique([first.origin.path, second.origin.path]).join(" and ");
    const reason = `${first.kind} ${first.name} is included twice, from ${places}`;
    return {
      key: `twice ${id}`,
      signature: `twice ${first.kind} ${first.name}`,
      at: placeOf(second),
      reason,
    };
  });
}

/** The outermost parts that may fail in a transform, for want of a patch's target for example. */
function fallibleParts(followed: Followed): Followed[] {
  if (!transforms(followed.top))
    return followed.children.flatMap((child) => (typeof child === "string" ? [] : fallibleParts(child)));
  const mayFail = followed.kustomizations.some(
    ({ fields }) =>
      [fields.patches, fields.patchesJson6902, fields.replacements, fields.vars, fields.replicas].some(
        (list) => list?.length,
      ) ||
      [...(fields.configMapGenerator ?? []), ...(fields.secretGenerator ?? [])].some(
        ({ behavior }) => behavior,
      ),
  );
  return mayFail ? [followed] : [];
}

function buildProblem(workspace: Workspace, part: Followed): BuildProblem[] {
  const result = runKustomize(workspace, part, []);
  if (!("reason" in result) || result.reason !== "refused" || !failsAnywhere(part, result)) return [];
  const { folder, at } = part.top;
  const reason = result.error;
  return [
    { key: omissionKey(folder, "build"), signature: signatureOf(reason), at: fileLine(at.path), reason },
  ];
}

/** How a kustomization is built. */
export interface Use {
  /** Flux writes the top kustomization anew, and drops what it does not know. */
  readonly byFlux: boolean;
  /** A part that holds nothing of ours is built only if it has such a file. */
  readonly isEdited: (path: string) => boolean;
}

/** Found in all of a kustomization, including the parts that nothing else makes us build. */
export function problemsOf(
  workspace: Workspace,
  followed: Followed,
  { byFlux, isEdited }: Use,
): BuildProblem[] {
  const isRewritten = (level: Kustomization): boolean => byFlux && level === followed.top;
  const files = unique(followed.kustomizations.flatMap(({ resources }) => resources));
  const all = [...levels(followed)];
  const found = [
    ...all.flatMap((level) => [
      ...omittedProblems(workspace, level.top, isRewritten(level.top)),
      isRewritten(level.top) || !isKustomizationFile(level.top.at.path)
        ? undefined
        : ownProblem(workspace, level.top),
      ...misplaced(level),
    ]),
    // Each level above sees the same pair again.
    ...uniqueBy(
      all.flatMap((level) => repeated(workspace, level)),
      ({ signature }) => signature,
    ),
    ...files.filter((path) => workspace.layout.isFile(path)).map((path) => fileProblem(workspace, path)),
  ].filter((problem) => problem !== undefined);
  const paths = new Set(found.map(({ at }) => at.path));
  const parts = unique(fallibleParts(followed)).filter(
    (part) => part.files.some(isEdited) && !part.files.some((path) => paths.has(path)),
  );
  return [...found, ...parts.flatMap((part) => buildProblem(workspace, part))];
}
