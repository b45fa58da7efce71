import { admit } from "../kagent/admission/admit.js";
import { SERVER_GROUPS } from "../kagent/read/tools.js";
import { manifestsOf } from "../manifests/manifest.js";
import { parseYaml } from "../manifests/parse.js";
import type { KeyPath } from "../model/location.js";
import type { Mend } from "../model/problem.js";
import { listAt, textAt } from "../model/values.js";
import type { Source } from "./mend-text.js";

const ANY_VERSION = { version: "", versionKnown: false, newerThanKnown: false };

/** Whether a mend would trade one finding for another, as far as its own document tells. */
export function bringsFault(before: Source, after: Source, keys: KeyPath, mend: Mend): boolean {
  const old: unknown = before.document.toJS();
  const mended: unknown = after.document.toJS();
  const parent = keys.slice(0, -1);
  if (mend.type === "set-value" && listAt(old, ...parent).includes(mend.value)) return true;

  const [kind, group] = [textAt(mended, ...parent, "kind"), textAt(mended, ...parent, "apiGroup")];
  if (kind !== textAt(old, ...parent, "kind") && group && group !== SERVER_GROUPS.get(kind)) return true;

  const known = refusalsOf(before);
  return refusalsOf(after).some((refusal) => !known.includes(refusal));
}

function refusalsOf({ text }: Source): string[] {
  return manifestsOf(parseYaml(text), "")
    .flatMap((manifest) => admit(manifest, ANY_VERSION))
    .map(({ rule, key }) => `${rule} ${key}`);
}
