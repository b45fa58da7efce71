import { fingerprint } from "./hash.js";
import type { KeyPath } from "./location.js";
import type { Manifest } from "./manifest.js";
import type { Destination, EgressPath, Labels, Requirement } from "./network.js";
import type { Place } from "./problem.js";
import type { DependencySetting } from "./setting.js";
import type { Subject } from "./subject.js";
import type { Tool } from "./tool.js";

/** What rules may ask about a capability, besides where it is sent. docs/writing-rules.md explains each. */
export const NO_TRAITS = {
  pinned: false,
  credential: false,
  redirects: false,
  opaque: false,
  privileged: false,
  untrusted: false,
  everyone: false,
  restricts: false,
  fromPolicy: false,
  stock: false,
};
export type Traits = Readonly<typeof NO_TRAITS>;

export const TOKEN_HEADER = "Authorization";
export const TOKEN_EXCHANGE = "token exchange";

/** Whom an object sends something to. */
export interface Receiver extends Destination {
  /** A subject, `TOKEN_EXCHANGE`, or empty for the host itself. */
  readonly id: string;
  /** The host is not its own, but one that it passes the thing on to. */
  readonly onward?: boolean;
}

/** A Secret or ConfigMap, or one key of it. */
export interface DataKey {
  readonly subject: Subject;
  readonly key?: string;
}

/** `key` and `values` go into fingerprints, so a change of their form voids the approvals that users have given. */
interface Common {
  readonly item: string;
  /** Tells it from others of its kind. Subjects stand alone here and in `values`, so that renames can be followed. */
  readonly key: readonly string[];
  /** Its content. Secret values are hashed. */
  readonly values: readonly string[];
  readonly at: Place;
  /** What it is made of, where that is written in several places. An edit is shown at the part that changed. */
  readonly parts?: readonly { readonly content: string; readonly at: Place }[];
  readonly to?: Receiver;
  /** For an endpoint: the same for every spelling of one address. */
  readonly address?: string;
  /** The same, without its path. */
  readonly listener?: string;
  /** The same for every URL that leads to one MCP server. */
  readonly serverAddress?: string;
  /** Its value is a restriction that is switched on, such as `READ_ONLY=true`. */
  readonly isRestriction?: boolean;
  readonly traits?: Partial<Traits>;
  /** The uses that count as new if nothing in the environment has them yet: of an outside host, image or package. */
  readonly uses?: readonly string[];
  /** The sub-agent that holds it, where that is part of the agent. */
  readonly member?: string;
  /** The shared object that it comes with. An edit of that object is reported there, once. */
  readonly from?: Subject;
}

type Traffic = { readonly to: Receiver } & (
  | { readonly kind: "server" }
  | { readonly kind: "header"; readonly source?: DataKey; readonly audiences?: readonly string[] }
  | { readonly kind: "origin"; readonly policy: string }
  | { readonly kind: "api-key"; readonly source: DataKey }
  | {
      readonly kind: "caller-token" | "forwarded-header";
      readonly header: string;
      /** The field or variable that has it sent. */
      readonly by: string;
      readonly shadowed: boolean;
    }
  | ({ readonly kind: "endpoint" } & (
      | { readonly of: "model"; readonly url: string; readonly provider: string; readonly authUrl?: string }
      | { readonly of: "server" | "service-url"; readonly url: string }
      | { readonly of: "service"; readonly externalName: string; readonly selector: Labels }
    ))
);

export type ModelRole = "main" | "memory" | "summarizer";

type Behaviour =
  | {
      readonly kind: "model";
      readonly role: ModelRole;
      readonly name: string;
      /** Undefined when we cannot see the model. `endpoint` is where its prompts go, and with which key. */
      readonly config?: { readonly model: string; readonly apiKey?: DataKey; readonly endpoint: string };
    }
  | {
      readonly kind: "delegation";
      readonly target: Subject;
      readonly visible: boolean;
      /** The agents at or below the target whose tools nobody can list. */
      readonly opaque: readonly Subject[];
    }
  /** One that comes from a Secret has no `text`. */
  | { readonly kind: "prompt"; readonly source?: DataKey; readonly text?: string }
  | { readonly kind: "runtime"; readonly runtime: string; readonly isDefault: boolean }
  | { readonly kind: "skill" | "plugin"; readonly source: string }
  /** `chartAt` is the value that could take it away. */
  | { readonly kind: "shell"; readonly chartAt?: Place }
  | { readonly kind: "memory" | "snapshots" | "sandbox-domain" | "unverified-tls" };

type Pod =
  | { readonly kind: "image" | "package"; readonly role: string; readonly name: string }
  /** Credentials in it are hidden. */
  | { readonly kind: "command"; readonly words: readonly string[] }
  | { readonly kind: "sidecar" | "image-registry"; readonly image: string }
  | { readonly kind: "privilege"; readonly cause?: "skills" | "executeCodeBlocks" }
  | { readonly kind: "host-path" | "linux-capability" | "config-override" }
  | {
      readonly kind: "variable" | "secret";
      readonly as: "variable";
      readonly source?: DataKey;
      /** Set for a literal: what of it may be shown, or null. */
      readonly shown?: string | null;
    }
  | { readonly kind: "mount" | "secret"; readonly as: "volume"; readonly source: DataKey }
  | { readonly kind: "secret"; readonly as: "skills" | "authority"; readonly source: DataKey }
  | {
      readonly kind: "secret";
      readonly as: "content";
      readonly source: DataKey;
      /** Hashes for fingerprints: of the fields that name the credential, as written, and of any others that count. */
      readonly written: string;
      readonly others?: string;
    }
  | { readonly kind: "env-source"; readonly source: DataKey; readonly keyCount?: number };

type Access =
  | { readonly kind: "service-account"; readonly account: Subject }
  | { readonly kind: "cloud-identity"; readonly value: string }
  | {
      readonly kind: "rbac";
      readonly role: Subject;
      /** Empty for the whole cluster. */
      readonly namespace: string;
      readonly verbs: readonly string[];
      readonly resources: readonly string[];
    }
  | {
      readonly kind: "egress";
      readonly allows: "anything" | "nothing" | { readonly path: EgressPath } | { readonly server: Subject };
    }
  | { readonly kind: "namespaces"; readonly requirements: readonly Requirement[] }
  | { readonly kind: "namespace-access"; readonly target: Subject };

/** One thing, other than a tool, that an object can do or holds. */
export type Grant = Common & (Traffic | Behaviour | Pod | Access);
export type GrantOf<Kind extends Grant["kind"]> = Grant & { readonly kind: Kind };

/** The fields of a manifest that no reader consumed. They are listed when they differ, and may mean anything. */
export interface UnreadFields {
  readonly kind: "unread";
  readonly manifest: Manifest;
  readonly consumed: readonly KeyPath[];
  /** List items that have an identity, and whose order means nothing. */
  readonly labelled: readonly { readonly name: string; readonly keys: KeyPath }[];
  /** Only what lies under these keys bears on agents. */
  readonly within?: readonly string[];
}

export type Capability = Tool | Grant | DependencySetting | UnreadFields;

export function grantKey({ kind, key }: Grant): string {
  return key.length === 0 ? kind : `${kind}\0${key.join("\0")}`;
}

/** No policy limits the pod, or a rule names no peer and no port. */
export function allowsAnyEgress({ kind, values }: Grant): boolean {
  return kind === "egress" && values[0] === "{}";
}

/** `values` as they go into a fingerprint. A prompt's text is hashed only now, since most never change. */
export function hashedValues(grant: Grant): readonly string[] {
  return grant.kind === "prompt" && grant.text !== undefined
    ? grant.values.map(fingerprint).sort()
    : grant.values;
}
