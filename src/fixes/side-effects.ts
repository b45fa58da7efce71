import { admit } from "../kagent/v0/admission/admit.js";
import { SERVER_GROUPS } from "../kagent/v0/read/tools.js";
import { manifestsOf } from "../manifests/manifest.js";
import { parseYaml } from "../manifests/parse.js";
import { textAt } from "../model/values.js";
import type { Edit } from "./edit.js";
import type { Source } from "./fix-text.js";

const ANY_VERSION = { version: "", versionKnown: false, newerThanKnown: false };

/** Whether edits would trade one finding for another, as far as their own document tells. */
export function bringsProblem(before: Source, after: Source, edits: readonly Edit[]): boolean {
  const old: unknown = before.document.toJS();
  const fixed: unknown = after.document.toJS();
  const misfitsGroup = ({ keys }: Edit): boolean => {
    const parent = keys.slice(0, -1);
    const [kind, group] = [textAt(fixed, ...parent, "kind"), textAt(fixed, ...parent, "apiGroup")];
    return kind !== textAt(old, ...parent, "kind") && group !== "" && group !== SERVER_GROUPS.get(kind);
  };
  if (edits.some(misfitsGroup)) return true;

  const known = refusalsOf(before);
  return refusalsOf(after).some((refusal) => !known.includes(refusal));
}

function refusalsOf({ text }: Source): string[] {
  return manifestsOf(parseYaml(text), "")
    .flatMap((manifest) => admit(manifest, ANY_VERSION))
    .map(({ rule, key }) => `${rule} ${key}`);
}
