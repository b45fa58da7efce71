import type { KeyPath } from "../location.js";

/** A rule over several fields whose name says all there is to say. */
export type Constraint =
  | "byo-needs-block"
  | "declarative-needs-block"
  | "byo-block-needs-type"
  | "sandbox-forbids-skills"
  | "isolation-needs-agent"
  | "header-needs-value"
  | "selector-needed"
  | "ca-key-needs-secret"
  | "ca-secret-needs-key"
  | "no-ca-trusted"
  | "tls-needs-https"
  | "ca-secret-not-shareable"
  | "api-key-needs-secret"
  | "api-secret-needs-key"
  | "token-exchange-needs-secret"
  | "token-exchange-needs-account"
  | "foundry-needs-endpoint"
  | "secret-not-optional"
  | "only-remote-servers"
  | "server-takes-no-group"
  | "runtime-needed"
  | "byo-needs-program"
  | "wildcard-takes-no-credential"
  | "only-openai-is-listed";

export type ValueFormat =
  | "kubernetes"
  | "quantity"
  | "uri"
  | "s3-uri"
  | "gs-uri"
  | "dns-subdomain"
  | "dns-label"
  | "label-value"
  | "annotations-size"
  | "digest"
  | "model-name"
  | "audience"
  | "http-url"
  | "base-url"
  | "commit"
  | "relative-path"
  | "no-space"
  | "summary-prompt"
  | "header-name"
  | "free-header"
  | "one-line"
  | "origin"
  | "positive-duration";

/** What kagent takes in place of a field that people bring from Pods or from older kagent. */
export type Replacement =
  | "secret-source"
  | "config-map-source"
  | "value-from"
  | "api-key-secret"
  | "server-reference"
  | "agent-reference"
  | "tool-names"
  | "cmd-and-args"
  | "secret-refs"
  | "system-message"
  | "mcp-tools"
  | "server-headers"
  | "server-passthrough"
  | "mcp-binding"
  | "sub-agent-binding"
  | "mcp-server"
  | "system-prompt"
  | "system-prompt-from"
  | "inline-template"
  | "template-ref"
  | "harness-ref"
  | "egress-policy"
  | "token-passthrough"
  | "literal-value"
  | "commit"
  | "snapshot-policy"
  | "model-config-ref"
  | "command";

/** A way of writing that belongs to the other generation of kagent's API. */
export type Habit =
  | "approval-list"
  | "bare-name"
  | "skill-sources"
  | "agent-type"
  | "tool-type"
  | "on-harness"
  | "on-model"
  | "always-config-map"
  | "same-namespace"
  | "removed"
  | "field-of-v1";

/** Why the cluster may admit it all the same. */
export type Doubt = "pre-release" | "later-release" | "unconfirmed";

/** What is wrong at one key of an object. */
export type Violation =
  | { readonly type: "unknown-field"; readonly fields?: readonly string[] }
  | { readonly type: "replaced-field"; readonly by: Replacement }
  | { readonly type: "misspelt-field"; readonly meant: string; readonly alreadySet: boolean }
  | { readonly type: "misplaced-field"; readonly home: KeyPath }
  | { readonly type: "habit"; readonly name: Habit }
  | { readonly type: "choice-missing"; readonly fields: readonly string[] }
  | { readonly type: "needed-by"; readonly field: string }
  | { readonly type: "authorization-taken"; readonly by: string }
  | { readonly type: "unquoted-n" }
  | { readonly type: "missing-field" }
  | { readonly type: "wrong-type"; readonly expected: string }
  | { readonly type: "wrong-format"; readonly format: ValueFormat }
  /** `value` is masked. */
  | {
      readonly type: "not-in-enum";
      readonly value: string;
      readonly options: readonly string[];
      readonly meant: string | undefined;
    }
  | {
      readonly type: "out-of-range";
      readonly side: "least" | "most";
      readonly limit: number;
      readonly unit: "item" | "character" | undefined;
    }
  | { readonly type: "exclusive-fields"; readonly fields: readonly string[] }
  | { readonly type: "repeated-item"; readonly fields: readonly string[] }
  | { readonly type: "invalid-key" }
  | { readonly type: "unserved-version"; readonly apiVersion: string; readonly served: string }
  | { readonly type: "misspelt-kind"; readonly meant: string }
  | { readonly type: "constraint"; readonly name: Constraint }
  | { readonly type: "tool-type-missing"; readonly meant?: string }
  | { readonly type: "tool-block-missing" | "tool-block-misplaced"; readonly toolType: string }
  | { readonly type: "approval-not-granted"; readonly tool: string; readonly meant: string | undefined }
  | { readonly type: "other-provider-block"; readonly provider: string; readonly chosen: string }
  | { readonly type: "passthrough-conflict"; readonly settings: readonly string[] };

export interface ObjectField {
  readonly kind: string;
  readonly name: string;
  /** From the top of the object. */
  readonly keys: KeyPath;
}

export interface SchemaRefusal extends ObjectField {
  readonly type: "schema-refused";
  readonly violation: Violation;
  /** The shape of the value at the key. The value itself may be secret. */
  readonly found: { readonly type: string; readonly items?: number };
  readonly restsOnPlaceholder: boolean;
  readonly doubt?: Doubt;
  /** The restriction that is lost in a cluster that drops unknown fields in place of refusing them. */
  readonly lostIfDropped: "requireApproval" | "toolNames" | undefined;
}

export type AdmissionCause =
  | SchemaRefusal
  | (ObjectField & {
      readonly type: "field-of-newer-kagent";
      readonly isValue: boolean;
      readonly version: string;
    })
  | (ObjectField & {
      readonly type: "field-needs-newer-kagent";
      readonly value: string | undefined;
      readonly since: string;
      readonly version: string;
    });
