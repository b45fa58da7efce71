import { parseAddress } from "../../../cluster/address.js";
import type { ClusterObject } from "../../../cluster/cluster.js";
import { destinationOf } from "../../../cluster/hosts.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { Grant, Receiver } from "../../../model/capability.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { fixedHeader, receiver } from "../../v0/capabilities/traffic.js";
import type { OriginCredential, PolicySpec } from "../read/policy.js";
import type { Read } from "../read/read.js";

/** With its port, so that two spellings compare equal. */
export function fullOrigin(written: string): string {
  const { scheme, host, port } = parseAddress(written);
  return `${scheme}://${host}:${port || (scheme === "http" ? "80" : "443")}`;
}

function credentialGrant(
  cluster: EnvironmentModel,
  policy: ClusterObject,
  origin: string,
  credential: OriginCredential,
  to: Receiver,
): Grant {
  const { header: name, prefix, secret: source, actorJwt, keys } = credential;
  const grant = fixedHeader(cluster, policy, { name, keys, source, actorJwt }, to);
  return {
    ...grant,
    key: [origin, name.toLowerCase()],
    values: [[...grant.values, prefix].join(" ")],
    traits: { credential: true, fromPolicy: true },
  };
}

/** The origins that EgressPolicies open, and the credentials that the gateway adds for them. */
export function policyGrants(cluster: EnvironmentModel, policies: readonly Read<PolicySpec>[]): Grant[] {
  return policies.flatMap(({ object, spec }) =>
    spec.destinations.flatMap(({ origin: { name: written, keys }, credential }): Grant[] => {
      const origin = fullOrigin(written);
      const to = receiver("", destinationOf(cluster, written, object.namespace));
      return [
        {
          kind: "origin",
          item: written,
          key: [origin],
          values: [origin],
          at: placeOf(object, keys),
          to,
          policy: object.name,
          traits: { fromPolicy: true },
        },
        ...(credential ? [credentialGrant(cluster, object, origin, credential, to)] : []),
      ];
    }),
  );
}
