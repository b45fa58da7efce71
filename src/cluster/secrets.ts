import type { Manifest } from "../model/manifest.js";
import { subjectOf, type Subject } from "../model/subject.js";
import { listAt, recordAt, textAt, textMapAt, type Fields } from "../model/values.js";

/** A Secret or ConfigMap that an object is, or makes. */
export interface Data {
  readonly subject: Subject;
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

export function dataOf({ kind, namespace, name, body }: Manifest): Data | undefined {
  const secret = (secretName: string, keys?: string[], values = new Map<string, string>()): Data => ({
    subject: subjectOf({ kind: "Secret", namespace, name: secretName }),
    // An empty Secret is there for a controller to fill.
    keys: keys?.length ? keys : undefined,
    values,
  });
  switch (kind) {
    case "ConfigMap":
      // kagent does not read `binaryData`.
      return {
        subject: subjectOf({ kind, namespace, name }),
        keys: keysAt(body, "data"),
        values: new Map(Object.entries(textMapAt(body, "data"))),
      };
    case "Secret":
      return secret(name, [...keysAt(body, "data"), ...keysAt(body, "stringData")], secretValues(body));
    case "ExternalSecret": {
      const policy = textAt(body, "spec", "target", "creationPolicy");
      if (policy === "None") return undefined;
      return secret(
        textAt(body, "spec", "target", "name") || name,
        policy === "Merge" ? undefined : externalKeys(body),
      );
    }
    case "SealedSecret":
      return secret(name, [
        ...keysAt(body, "spec", "encryptedData"),
        ...keysAt(body, "spec", "template", "data"),
      ]);
    case "VaultStaticSecret":
      // Without `create`, it fills a Secret that is already there.
      return secret(textAt(body, "spec", "destination", "name"));
    case "OnePasswordItem":
      return secret(name);
    default:
      return undefined;
  }
}
