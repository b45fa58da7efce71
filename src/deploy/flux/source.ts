import type { Manifest } from "../../model/manifest.js";
import { recordAt, textAt } from "../../model/values.js";
import { rootNamedBy } from "../repositories.js";
import type { Scope } from "../unit.js";

/** The object that a `sourceRef` names. */
export function fluxSource(scope: Scope, { namespace }: Manifest, reference: unknown): Manifest | undefined {
  return scope.find(
    textAt(reference, "kind"),
    textAt(reference, "namespace") || namespace,
    textAt(reference, "name"),
  );
}

/** The linked repository, or the reviewed one, that a source names. */
export function fluxSourceRoot({ builder }: Scope, source: Manifest | undefined): string | undefined {
  return source?.kind === "GitRepository"
    ? rootNamedBy(builder, textAt(source.body, "spec", "url"))
    : undefined;
}

export function fluxSourcePin(reference: unknown, source: Manifest | undefined): unknown {
  const { url, ref, include } = recordAt(source?.body, "spec");
  return [textAt(reference, "kind"), textAt(reference, "name"), url, ref, include];
}

/** The other cluster that a Kustomization or HelmRelease deploys to. Its credentials are all the name that it has. */
export function kubeConfigOf({ body, namespace }: Manifest): string | undefined {
  const { secretRef, configMapRef } = recordAt(body, "spec", "kubeConfig");
  const name = textAt(secretRef ?? configMapRef, "name");
  const parts = [namespace === "flux-system" ? "" : namespace, name, textAt(secretRef, "key")];
  return name ? parts.filter(Boolean).join("/") : undefined;
}
