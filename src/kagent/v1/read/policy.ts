import type { KeyPath } from "../../../model/location.js";
import { dataSource, readActorJwt, type ActorJwt, type DataSource } from "../../v0/read/common.js";
import type { Cursor, Named } from "../../v0/read/cursor.js";

export interface OriginCredential {
  readonly header: string;
  readonly prefix: string;
  readonly secret?: DataSource;
  readonly actorJwt?: ActorJwt;
  readonly keys: KeyPath;
}

export interface PolicySpec {
  readonly is: "policy";
  readonly destinations: readonly { readonly origin: Named; readonly credential?: OriginCredential }[];
}

function readCredential(authentication: Cursor, namespace: string): OriginCredential | undefined {
  if (!authentication.present) return undefined;
  const secret = authentication.at("secretKeyRef");
  secret.at("optional").defaultsTo(false);
  return {
    header: authentication.at("header").text(),
    prefix: authentication.at("prefix").text(),
    secret: dataSource("Secret", namespace, secret.at("name"), secret.at("key")),
    actorJwt: readActorJwt(authentication.at("actorJwt")),
    keys: authentication.keys,
  };
}

export function readPolicy(spec: Cursor, namespace: string): PolicySpec {
  const destinations = spec.at("destinations").items((each) => each.at("origin").peek());
  return {
    is: "policy",
    destinations: destinations.flatMap((each) => {
      const origin = each.at("origin").named();
      return origin ? [{ origin, credential: readCredential(each.at("authentication"), namespace) }] : [];
    }),
  };
}
