import { admit } from "../kagent/v0/admission/admit.js";
import { SERVER_GROUPS } from "../kagent/v0/read/tools.js";
import { manifestsOf } from "../manifests/manifest.js";
import { parseYaml } from "../manifests/parse.js";
import type { KeyPath } from "../model/location.js";
import type { Fix } from "../model/problem.js";
import { listAt, textAt } from "../model/values.js";
import type { Source } from "./fix-text.js";

const ANY_VERSION = { version: "", versionKnown: false, newerThanKnown: false };

/** Whether a fix would trade one finding for another, as far as its own document tells. */
export function bringsProblem(before: Source, after: Source, keys: KeyPath, fix: Fix): boolean {
  const old: unknown = before.document.toJS();
  const fixed: unknown = after.document.toJS();
  const parent = keys.slice(0, -1);
  if (fix.type === "set-value" && listAt(old, ...parent).includes(fix.value)) return true;
  // In 1.0 one gate holds for a whole binding, so it would stop that binding's other tools too.
  if (fix.type === "add-sibling" && fix.key === "requireApproval" && listAt(old, ...keys).length > 1)
    return true;

  const [kind, group] = [textAt(fixed, ...parent, "kind"), textAt(fixed, ...parent, "apiGroup")];
  if (kind !== textAt(old, ...parent, "kind") && group && group !== SERVER_GROUPS.get(kind)) return true;

  const known = refusalsOf(before);
  return refusalsOf(after).some((refusal) => !known.includes(refusal));
}

function refusalsOf({ text }: Source): string[] {
  return manifestsOf(parseYaml(text), "")
    .flatMap((manifest) => admit(manifest, ANY_VERSION))
    .map(({ rule, key }) => `${rule} ${key}`);
}
