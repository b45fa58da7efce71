import type { Manifest } from "../model/manifest.js";
import { subjectOf, type Subject } from "../model/subject.js";
import { listAt, recordAt, textAt, textMapAt, type Fields } from "../model/values.js";

/** What a Secret or ConfigMap holds. */
export interface Data {
  /** Undefined when there may be keys that we cannot see. */
  readonly keys?: readonly string[];
  /** The values that we can read. */
  readonly values: ReadonlyMap<string, string>;
}

function keysAt(body: Fields, ...path: string[]): string[] {
  return Object.keys(recordAt(body, ...path));
}

function externalKeys(body: Fields): string[] | undefined {
  const template = recordAt(body, "spec", "target", "template");
  const templated = keysAt(template, "data");
  if (template.templateFrom) return undefined;
  if (templated.length > 0 && template.mergePolicy !== "Merge") return templated;
  if (listAt(body, "spec", "dataFrom").length > 0) return undefined;
  return [...templated, ...listAt(body, "spec", "data").map((entry) => textAt(entry, "secretKey"))];
}

function secretValues(body: Fields): Map<string, string> {
  if (body.sops) return new Map();
  const decoded = Object.entries(textMapAt(body, "data")).map(
    ([key, value]) => [key, Buffer.from(value, "base64").toString()] as const,
  );
  return new Map([...decoded, ...Object.entries(textMapAt(body, "stringData"))]);
}

/** The Secret or ConfigMap that an object is, or makes. */
export function dataSubject({ kind, namespace, name, body }: Manifest): Subject | undefined {
  const secret = (secretName: string): Subject => subjectOf({ kind: "Secret", namespace, name: secretName });
  switch (kind) {
    case "ConfigMap":
      return subjectOf({ kind, namespace, name });
    case "Secret":
    case "SealedSecret":
    case "OnePasswordItem":
      return secret(name);
    case "ExternalSecret":
      return textAt(body, "spec", "target", "creationPolicy") === "None"
        ? undefined
        : secret(textAt(body, "spec", "target", "name") || name);
    case "VaultStaticSecret":
      // Without `create`, it fills a Secret that is already there.
      return secret(textAt(body, "spec", "destination", "name"));
    default:
      return undefined;
  }
}

function secretKeys({ kind, body }: Manifest): string[] | undefined {
  if (kind === "Secret") return [...keysAt(body, "data"), ...keysAt(body, "stringData")];
  if (kind === "SealedSecret")
    return [...keysAt(body, "spec", "encryptedData"), ...keysAt(body, "spec", "template", "data")];
  const isWhole = kind === "ExternalSecret" && textAt(body, "spec", "target", "creationPolicy") !== "Merge";
  return isWhole ? externalKeys(body) : undefined;
}

/** Of an object that has a `dataSubject`. */
export function dataOf(maker: Manifest): Data {
  const { kind, body } = maker;
  // kagent does not read `binaryData`.
  if (kind === "ConfigMap")
    return { keys: keysAt(body, "data"), values: new Map(Object.entries(textMapAt(body, "data"))) };
  const keys = secretKeys(maker);
  // An empty Secret is there for a controller to fill.
  return {
    keys: keys?.length ? keys : undefined,
    values: kind === "Secret" ? secretValues(body) : new Map(),
  };
}
