import { isRecord, textAt } from "../model/values.js";

/** Another object that a manifest names. */
export interface Mention {
  /** Undefined where the field's name has to do. */
  readonly kind?: string;
  readonly namespace: string;
  readonly name: string;
}

export interface Mentions {
  readonly objects: Mention[];
  /** Hosts and URLs that it passes requests on to. */
  readonly addresses: string[];
}

/** These point back at what the object is attached to, or bear on no agent. */
const NOT_FOLLOWED =
  /^(status|ownerReferences|targetRefs?|scaleTargetRef|certificateRefs|imagePullSecrets|pullSecrets|fieldRef|resourceFieldRef|remoteRef)$/;
const KINDS_BY_KEY: readonly (readonly [RegExp, string])[] = [
  [/^secretProviderClass$/, "SecretProviderClass"],
  [/store/i, ""],
  [/secret/i, "Secret"],
  [/configMap/i, "ConfigMap"],
  [/^serviceAccount(Name)?$/, "ServiceAccount"],
  [/^claimName$|^existingClaim$/, "PersistentVolumeClaim"],
  [/^(backendRefs?|services?|serviceRef)$/, "Service"],
];
const MAY_NAME =
  /Refs?$|^middlewares$|secret|configMap|^serviceAccount(Name)?$|Claim$|^claimName$|^services?$/i;
const URL_IN_TEXT = /\bhttps?:\/\/[^\s"'`,;<>\\]{1,300}/g;
const OBJECT_NAME = /^[a-z\d][a-z\d.-]*$/;

/** A workload talks to databases and much else. It leads on to a server only where the address looks like one. */
function leadsToServer(url: string): boolean {
  return /mcp|\/sse\b/i.test(url);
}

export function serversIn(text: string): string[] {
  return (text.match(URL_IN_TEXT) ?? []).filter(leadsToServer);
}

/** All that a part of a manifest names, found by the conventions that Kubernetes' APIs and charts share. */
export function mentionsIn(root: unknown, namespace: string, passesOn: boolean, rootKey = ""): Mentions {
  const found: Mentions = { objects: [], addresses: [] };
  function mention(key: string, name: string, reference?: unknown): void {
    const written =
      textAt(reference, "kind") || (textAt(reference, "type") === "configmap" ? "ConfigMap" : "");
    const kind = written || KINDS_BY_KEY.find(([pattern]) => pattern.test(key))?.[1];
    if (OBJECT_NAME.test(name))
      found.objects.push({
        kind: kind === "" ? undefined : kind,
        namespace: textAt(reference, "namespace") || namespace,
        name,
      });
  }
  function visit(value: unknown, key: string): void {
    if (NOT_FOLLOWED.test(key)) return;
    if (Array.isArray(value)) for (const item of value) visit(item, key);
    else if (isRecord(value)) {
      if (MAY_NAME.test(key) || textAt(value, "type") === "configmap")
        mention(key, textAt(value, "name"), value);
      for (const [name, item] of Object.entries(value)) visit(item, name);
    } else if (typeof value === "string") {
      if (MAY_NAME.test(key) && !/key$/i.test(key)) mention(key, value);
      else if (passesOn && /^(host|hostname|url|remoteURL|endpoint|address)$/i.test(key))
        found.addresses.push(value);
      else found.addresses.push(...serversIn(value));
    }
  }
  visit(root, rootKey);
  return found;
}
