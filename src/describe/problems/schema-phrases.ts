import type { Constraint, Replacement, ValueFormat } from "../../model/causes/admission.js";
import type { Prose } from "../../model/prose.js";

/** What is wrong, as a clause with no full stop, and what to do about it. */
export type ViolationText = readonly [clause: Prose, fix: Prose];

export const CONSTRAINT_WORDS: Readonly<Record<Constraint, ViolationText>> = {
  "byo-needs-block": ["`type: BYO` has no `byo` block", "Add `byo`, or write `type: Declarative`."],
  "declarative-needs-block": [
    "there is no `declarative` block",
    "Put the model, prompt and tools under `spec.declarative`.",
  ],
  "byo-block-needs-type": [
    "there is only a `byo` block, and `type` is `Declarative`, as by default",
    "Write `type: BYO`.",
  ],
  "sandbox-forbids-skills": ["a SandboxAgent cannot have `skills`", "Remove them, or make it an Agent."],
  "isolation-needs-agent": ["`isolateSessions` is only for a tool of `type: Agent`", "Remove it."],
  "header-needs-value": ["a header has neither `value` nor `valueFrom`", "Add one of them."],
  "selector-needed": ["`from: Selector` has no `selector`", "Add `selector` with the namespaces' labels."],
  "ca-key-needs-secret": ["`caCertSecretKey` has no `caCertSecretRef`", "Name the Secret that holds the CA."],
  "ca-secret-needs-key": ["`caCertSecretRef` has no `caCertSecretKey`", "Name the key that holds the CA."],
  "no-ca-trusted": [
    "`disableSystemCAs` with no CA of its own trusts nothing",
    "Add `caCertSecretRef` and `caCertSecretKey`, or remove it.",
  ],
  "tls-needs-https": [
    "`tls` is set, and `url` starts with `http://`",
    "Use an `https://` URL, or remove `tls`.",
  ],
  "ca-secret-not-shareable": [
    "`caCertSecretRef` is set while `allowedNamespaces` lets in other namespaces, whose pods cannot mount that Secret",
    "Define the server in each namespace that uses it.",
  ],
  "api-key-needs-secret": ["`apiKeySecretKey` has no `apiKeySecret`", "Name the Secret in `apiKeySecret`."],
  "api-secret-needs-key": [
    "`apiKeySecret` has no `apiKeySecretKey`",
    "Name the Secret's key in `apiKeySecretKey`.",
  ],
  "token-exchange-needs-secret": [
    "`tokenExchange` has no `apiKeySecret`",
    "Name the service account's Secret in `apiKeySecret`.",
  ],
  "token-exchange-needs-account": [
    "`tokenExchange` has no `gdchServiceAccount`",
    "Add it, with its `audience`.",
  ],
  "foundry-needs-endpoint": ["`foundry` has neither `endpoint` nor `endpointFrom`", "Add one of them."],
};

export const LABEL_FORM = "at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";

/** Each follows "must". */
export const FORMAT_WORDS: Readonly<Record<ValueFormat, Prose>> = {
  kubernetes: "be in the format that Kubernetes gives it",
  quantity: 'be a quantity such as `500m`, `2Gi` or `"0.5"`, with a fraction in quotes',
  uri: "be a URL with a scheme, such as `https://`",
  "s3-uri": "have the form `s3://bucket/path`",
  "gs-uri": "start with `gs://`",
  "dns-subdomain":
    "be at most 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end",
  "dns-label": "be at most 63 lower-case letters, digits and `-`, with a letter or digit at each end",
  "label-value": `be ${LABEL_FORM}`,
  "annotations-size": "hold at most 256 KiB",
};

export const REPLACEMENT_WORDS: Readonly<Record<Replacement, Prose>> = {
  "secret-source": "`type: Secret`, `name` and `key` in its place, one level up",
  "config-map-source": "`type: ConfigMap`, `name` and `key` in its place, one level up",
  "value-from": "`valueFrom` with `type`, `name` and `key`",
  "api-key-secret": "`apiKeySecret`, with the Secret's name",
  "server-reference": "`name` and `kind`, for an MCPServer or RemoteMCPServer",
  "agent-reference": "`name`, and `namespace` if it differs",
  "tool-names": "`toolNames`",
  "cmd-and-args": "the program in `cmd` and its arguments in `args`",
  "secret-refs": "`secretRefs`, a list of `name`s whose keys all become variables",
  "system-message": "`systemMessage`",
};

export const TYPE_WORDS: Readonly<Record<string, Prose>> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  undefined: "empty",
};
