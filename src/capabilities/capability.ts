import type { Place } from "../model/problem.js";
import type { Prose } from "../model/prose.js";
import type { Flow } from "../model/review.js";
import type { Subject } from "../model/subject.js";

export type CapabilityKind =
  | "api-key"
  | "caller-token"
  | "cloud-identity"
  | "command"
  | "config-override"
  | "delegation"
  | "egress"
  | "endpoint"
  | "env-source"
  | "forwarded-header"
  | "header"
  | "host-path"
  | "image"
  | "image-registry"
  | "linux-capability"
  | "memory"
  | "model"
  | "mount"
  | "namespace-access"
  | "namespaces"
  | "package"
  | "privilege"
  | "prompt"
  | "rbac"
  | "runtime"
  | "sandbox-domain"
  | "secret"
  | "server"
  | "service-account"
  | "sidecar"
  | "skill"
  | "unverified-tls"
  | "variable";

/** What rules may ask about a capability. docs/writing-rules.md explains each. */
export const NO_TRAITS = {
  host: "",
  outside: false,
  plainHttp: false,
  pinned: false,
  credential: false,
  redirects: false,
  opaque: false,
  privileged: false,
  untrusted: false,
  everyone: false,
};
export type Traits = Readonly<typeof NO_TRAITS>;

/** One thing, other than a tool, that an object can do or holds. */
export interface Capability {
  readonly kind: CapabilityKind;
  readonly item: string;
  /** Tells it from others of its kind. Subjects stand alone in it, so that renames can be followed. */
  readonly id: readonly string[];
  /** Its content. A subset is narrower. Secret values are hashed. */
  readonly grants: readonly string[];
  /** Its name in a table: "header `X-Key` to `crm`". */
  readonly what: Prose;
  /** Its value in a table: "Secret `crm-key`". */
  readonly shown: Prose;
  /** Follows "X now " and "X no longer ". */
  readonly does: Prose;
  readonly at: Place;
  /** What it is made of, where that is written in several places. An edit is shown at the part that changed. */
  readonly parts?: readonly { readonly content: string; readonly at: Place }[];
  readonly traits?: Partial<Traits>;
  /** The uses that count as new if nothing in the environment has them yet: of an outside host, image or package. */
  readonly uses?: readonly string[];
  /** The shared object that it comes with. An edit of that object is reported there, once. */
  readonly from?: Subject;
  /** For the diagram: whom it is sent to, and what is sent. */
  readonly flow?: Flow;
  /** A prompt that may be shown. */
  readonly text?: string;
  /** Where a model's prompts go, and with which key. */
  readonly endpoint?: string;
}
