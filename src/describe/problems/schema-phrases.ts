import type { Constraint, Habit, Replacement, ValueFormat } from "../../model/causes/admission.js";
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
  "secret-not-optional": ["a credential's Secret cannot be `optional`", "Remove `optional`."],
  "only-remote-servers": [
    "`server.kind` must be `RemoteMCPServer`, the only kind that kagent 1.0 binds",
    "Write `kind: RemoteMCPServer`. For an MCPServer or a Service, add a RemoteMCPServer with its URL.",
  ],
  "server-takes-no-group": [
    "`server` has an `apiGroup`, which kagent 1.0 does not take, even its own",
    "Remove `apiGroup`.",
  ],
  "runtime-needed": [
    "none of `kagent`, `claude`, `codex` and `byo` is set",
    "Add one, as in `kagent: {}`. With nothing after the colon, it counts as absent.",
  ],
  "byo-needs-program": [
    "`byo` needs both `workload.image` and `workload.command`",
    "Name the image, by digest, and the command that starts it.",
  ],
  "wildcard-takes-no-credential": [
    "`authentication` is set on a wildcard `origin`",
    "Name the one host that should get the credential.",
  ],
  "only-openai-is-listed": [
    "`type` must be `OpenAI`, the only API whose models kagent 1.0 lists",
    "Write a ModelConfig for each model of another provider.",
  ],
};

/** Each clause follows the field's path. */
export const HABIT_WORDS: Readonly<Record<Habit, ViolationText>> = {
  "approval-list": [
    "is a list, as in 0.x (kagent 1.0 takes true or false, for the whole binding)",
    "Write `requireApproval: true`. To gate only some tools under the `kagent` runtime, bind the server twice, each with its own `tools`.",
  ],
  "bare-name": ["is text (kagent 1.0 takes a map with `name`)", "Write `{name: NAME}`."],
  "skill-sources": [
    "is a map, as in 0.x (kagent 1.0 takes a list)",
    "Give each skill a `name` and a `source`, pinned by digest, commit or object version.",
  ],
  "agent-type": [
    "is a field of 0.x (in kagent 1.0 the Harness in `harnessRef` chooses the runtime)",
    "Remove it.",
  ],
  "tool-type": ["is a field of 0.x (in kagent 1.0 an entry has only `mcp` or `subAgent`)", "Remove it."],
  "on-harness": [
    "is a field of 0.x (kagent 1.0 sets the runtime, image, variables, memory and compaction on a Harness)",
    "Move what you need to the Harness in `harnessRef`, which other agents may share.",
  ],
  "on-model": ["is a field of 0.x (kagent 1.0 has it on the ModelConfig)", "Move it there."],
  "always-config-map": [
    "is a field of 0.x (in kagent 1.0 the source is always a ConfigMap)",
    "Remove it, and keep the text in a ConfigMap.",
  ],
  "same-namespace": [
    "is not a field (kagent 1.0 looks only in the object's own namespace)",
    "Remove it, and define the target in this namespace.",
  ],
  removed: ["is a field of 0.x that kagent 1.0 does not have", "Remove it."],
  "field-of-v1": [
    "is a field of kagent 1.0, and `apiVersion` is that of 0.x",
    "Write `apiVersion: api.kagent.dev/v1alpha3` and the rest of the object to match, or use the fields of 0.x.",
  ],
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
  digest: "be pinned by digest, as in `repo@sha256:` and 64 hex digits",
  "model-name":
    "be a name alone, in lower-case letters, digits, `-` and `.`, with any namespace in `namespace`",
  audience: "differ from `kagent-runtime`, which kagent keeps for itself",
  "http-url": "be an `https://` or `http://` URL",
  "base-url": "be an `https://` or `http://` URL with no user, query or fragment",
  commit: "be a full commit id of 40 or 64 hex digits",
  "relative-path": "be a relative path with no `..`",
  "no-space": "be a location with no white space",
  "summary-prompt": "contain `{conversation_history}`",
  "header-name": "be a header name, with no space or colon",
  "free-header":
    "be a header that can carry a credential, unlike `Cookie`, `Host` and the connection's own headers",
  "one-line": "hold no line break or other control character",
  origin:
    "be `https://` or `http://`, a lower-case host name and an optional port, with no path (not even `/`), no IP address, and two labels after any `*.`",
  "positive-duration": "be a duration above zero, such as `30s`",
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
  "mcp-tools": "`tools`, under `mcp`",
  "server-headers": "`headersFrom` on the RemoteMCPServer, where every agent that binds it gets them",
  "server-passthrough":
    "`tokenPassthrough` on the RemoteMCPServer, which sends it the caller's token from every agent that binds it",
  "mcp-binding": "`mcp`, with `server`, `tools` and a `requireApproval` of true or false",
  "sub-agent-binding": "`subAgent`, with `name`, `description` and the `templateRef` of an AgentTemplate",
  "mcp-server": "`server`, with `kind: RemoteMCPServer` and `name`",
  "system-prompt": "`systemPrompt`, in the template",
  "system-prompt-from": "`systemPromptFrom`, with a ConfigMap's `name` and `key`",
  "inline-template":
    "the model, prompt and tools under an Agent's `template.inline`, or directly in an AgentTemplate's `spec`",
  "template-ref": "`template.ref`, with the AgentTemplate's `name`",
  "harness-ref": "`harnessRef`, with the `name` of a Harness",
  "egress-policy": "the allowed origins in an EgressPolicy, named in the Agent's `egressPolicyRefs`",
  "token-passthrough": "`tokenPassthrough`",
  "literal-value": "only a literal `value` in `env`, and a credential in an EgressPolicy's `authentication`",
  commit: "`commit`, with a full commit id",
  "snapshot-policy": "`snapshotPolicy`",
  "model-config-ref": "`modelConfigRef`, with the ModelConfig's `name`",
  command: "`command`, as a list",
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
