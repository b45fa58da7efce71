import { fingerprint } from "../model/hash.js";
import type { ApplyMode, Manifest } from "../model/manifest.js";
import { ENCRYPTED } from "../model/secrets.js";
import { hasNull, textAt, textsAt, valueAt, recordAt } from "../model/values.js";
import { mapText } from "./argo/template.js";
import type { ReviewedKinds } from "./deployment.js";
import type { Source } from "./unit.js";

/** An object's own annotation beats its Application's options. */
function modeOf({ kind, group, body }: Manifest, object?: Manifest): ApplyMode {
  if (kind === "HelmRelease") return "helm";
  if (group !== "argoproj.io") return "server-side";
  const options = [
    ...textsAt(body, "spec", "syncPolicy", "syncOptions"),
    ...textAt(object?.body, "metadata", "annotations", "argocd.argoproj.io/sync-options").split(/\s*,\s*/),
  ];
  const isOn = (name: string): boolean =>
    options.findLast((option) => option.startsWith(`${name}=`)) === `${name}=true`;
  return isOn("ServerSideApply") && !isOn("Replace") ? "server-side" : "client-side";
}

/** Each encrypted value becomes a placeholder that changes when it does. A Secret's block says that it is encrypted. */
function decrypted(object: Manifest): Manifest {
  const { sops, ...rest } = object.body;
  if (!sops || object.kind.endsWith("Secret")) return object;
  const body = mapText(rest, (text) =>
    text.startsWith("ENC[") ? `${ENCRYPTED}${fingerprint(text)}}` : text,
  );
  return { ...object, body: recordAt(body), written: object.written ?? object.body };
}

/** What a source's objects are when their deployer sends them to the cluster. */
export function applied({ isOurs }: ReviewedKinds, deployer: Manifest, source: Source): Source {
  const decrypts = deployer.kind === "Kustomization" && valueAt(deployer.body, "spec", "decryption");
  return {
    ...source,
    objects: (decrypts ? source.objects.map(decrypted) : source.objects).map((object) =>
      isOurs(object) && hasNull(object.body.spec)
        ? { ...object, applyMode: modeOf(deployer, object) }
        : object,
    ),
    releases: source.releases.map((release) => ({ ...release, applyMode: modeOf(deployer) })),
  };
}
