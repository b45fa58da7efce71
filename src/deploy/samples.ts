import type { Manifest } from "../model/manifest.js";
import { isRecord, recordAt } from "../model/values.js";
import type { Unit } from "./unit.js";

const SAMPLE_FOLDER = /(^|\/)(docs|examples|samples|demos|tests?)\//;
const TEST_ENVIRONMENT = /(?<=(^|\/)(clusters|envs|environments|overlays)\/)test\//g;

export function isSamplePath(path: string): boolean {
  return SAMPLE_FOLDER.test(path.replace(TEST_ENVIRONMENT, ""));
}

/** It stands alone in a folder of samples: what Flux, Argo CD or another kustomization reaches is part of their unit. */
export function isSample({ deployer, path, home }: Unit): boolean {
  return !deployer && isSamplePath(`${path ?? home}/`);
}

function hasBlank({ body }: Manifest): boolean {
  const { name, namespace } = recordAt(body, "metadata");
  return isBlank(name) || isBlank(namespace);
}

/** Without quotes, `{{X}}` is a map. */
function isBlank(value: unknown): boolean {
  if (typeof value === "string") return value.includes("{{");
  return isRecord(value) && Object.values(value).every((item) => item === null);
}

/** A file that nothing lists, with a name or namespace to be filled in. */
export function isForm({ deployer, id, objects }: Unit, isOurs: (object: Manifest) => boolean): boolean {
  return !deployer && objects.some((each) => each.origin.path === id && isOurs(each) && hasBlank(each));
}

/** The same for a file that cannot be parsed. */
export function looksLikeForm(text: string): boolean {
  return /^ {1,4}(name|namespace):[^\n#]{0,100}\{\{/m.test(text);
}
