import { manifestOf } from "../../manifests/manifest.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import { listAt, recordAt, textAt, textsAt, valueAt, type Fields } from "../../model/values.js";

/** What an operator makes of an object that stands for several Secrets. `namespaces` are those that a selector may choose. */
export function secretsMadeBy(maker: Manifest, namespaces: () => readonly string[]): Manifest[] {
  const { kind, group, name, body, origin, substituted } = maker;
  const made = (fields: Fields, keys: KeyPath): Manifest => ({
    ...manifestOf(fields, { ...origin, keys: [...origin.keys, ...keys] }),
    substituted,
  });
  if (kind === "SopsSecret")
    return listAt(body, "spec", "secretTemplates").map((template, index) => {
      const { data, stringData } = recordAt(template);
      const metadata = { name: textAt(template, "name"), namespace: maker.namespace };
      return made({ apiVersion: "v1", kind: "Secret", metadata, data, stringData, sops: body.sops }, [
        "spec",
        "secretTemplates",
        index,
      ]);
    });
  if (kind !== "ClusterExternalSecret") return [];
  const selects = valueAt(body, "spec", "namespaceSelector") ?? valueAt(body, "spec", "namespaceSelectors");
  return [...new Set([...textsAt(body, "spec", "namespaces"), ...(selects ? namespaces() : [])])].map(
    (namespace) =>
      made(
        {
          apiVersion: `${group}/${maker.version}`,
          kind: "ExternalSecret",
          metadata: { name: textAt(body, "spec", "externalSecretName") || name, namespace },
          spec: valueAt(body, "spec", "externalSecretSpec"),
        },
        [],
      ),
  );
}
