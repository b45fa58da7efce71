import { placeOfValue } from "../../deploy/values.js";
import { manifestsOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import { fingerprint } from "../../model/hash.js";
import type { Manifest } from "../../model/manifest.js";
import type { Problem } from "../../model/problem.js";
import { asText, listAt, valueAt } from "../../model/values.js";
import { mayHoldKagent } from "../kinds.js";
import { spanOf } from "./behaviour.js";
import type { Shaped } from "./release.js";

const SIMPLE_DIRECTIVE =
  /\{\{-? *(\.Release\.Name(?:space)?|include \\?"kagent\.(?:namespace|fullname)\\?" [.$]|\.Values(?:\.\w+)+) *-?\}\}/g;

/** Each item is a template with the remote chart's context. We fill in plain names, and cannot run the rest. */
function filled(text: string, { release, values, mainNamespace, fullname }: Shaped): string {
  return text.replace(SIMPLE_DIRECTIVE, (all, name: string) => {
    if (name.startsWith(".Release")) return name.endsWith("space") ? release.namespace : release.name;
    if (name.startsWith("include")) return name.includes("namespace") ? mainNamespace : fullname;
    return asText(valueAt(values, ...name.split(".").slice(2))) || all;
  });
}

export function extraObjects(shaped: Shaped): { objects: Manifest[]; problems: Problem[] } {
  const { release, values } = shaped;
  const items = (spanOf(shaped, "extra-objects") ? listAt(values, "extraObjects") : []).map((item, index) => {
    const at = placeOfValue(release, ["extraObjects", index]);
    const text = filled(typeof item === "string" ? item : JSON.stringify(item), shaped);
    const objects = manifestsOf(parseYaml(text), at.path).map((object) => ({
      ...object,
      namespace: object.namespace || release.namespace,
      origin: at,
    }));
    const unclear = mayHoldKagent(text) && (text.includes("{{") || objects.length === 0);
    const problem: Problem = {
      rule: "source-not-analysed",
      subject: null,
      key: `extraObjects ${objects[0]?.name ?? ""}`,
      cause: { type: "extra-object-template" },
      at,
      hidesCapabilities: true,
      revision: fingerprint(text),
    };
    return { objects, problems: unclear ? [problem] : [] };
  });
  return {
    objects: items.flatMap(({ objects }) => objects),
    problems: items.flatMap(({ problems }) => problems),
  };
}
