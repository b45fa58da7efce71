import { unique } from "../../../model/collections.js";
import { textAt, valueAt } from "../../../model/values.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { RemoteServerSpec } from "../../v0/read/servers.js";
import type { HarnessRuntime } from "../read/harness.js";
import type { CompiledAgent } from "../resolve/agent.js";
import {
  fieldOf,
  isVendorRuntime,
  pastSandboxLimit,
  refuses,
  type PartProblem,
  type Use,
} from "./part-problem.js";

const MOST_VARIABLES = 32;
const MOST_IMAGES = 29;

const TRUST_VARIABLES = [
  "SSL_CERT_FILE",
  "SSL_CERT_DIR",
  "REQUESTS_CA_BUNDLE",
  "AWS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "NODE_EXTRA_CA_CERTS",
  "GIT_SSL_CAINFO",
];
const AWS_VARIABLES = ["AWS_REGION", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"];
const RESERVED_VARIABLES: Record<HarnessRuntime, readonly string[]> = {
  kagent: TRUST_VARIABLES,
  byo: TRUST_VARIABLES,
  codex: [...TRUST_VARIABLES, ...AWS_VARIABLES, "CODEX_HOME", "OPENAI_API_KEY", "AWS_BEARER_TOKEN_BEDROCK"],
  claude: [
    ...TRUST_VARIABLES,
    "CLAUDE_CONFIG_DIR",
    "DISABLE_UPDATES",
    "IS_SANDBOX",
    "CLAUDE_CODE_ENABLE_TELEMETRY",
    "TRACEPARENT",
    "TRACESTATE",
    "OTEL_TRACES_EXPORTER",
    "OTEL_METRICS_EXPORTER",
    "OTEL_LOGS_EXPORTER",
    "ANTHROPIC_API_KEY",
    "AWS_BEARER_TOKEN_BEDROCK",
  ],
};
const TOKEN_VARIABLES = ["KAGENT_PROPAGATE_TOKEN", "STS_WELL_KNOWN_URI"];

function variableProblems({ installation }: EnvironmentModel, agent: CompiledAgent): PartProblem[] {
  if (!agent.harness) return [];
  const { object: holder, spec } = agent.harness;
  // An image of one's own may read whatever it likes.
  const ignoresTokens = !installation.runtimeDefaults.readsTokenVariables && spec.runtime !== "byo";
  return [
    ...pastSandboxLimit(
      { holder, keys: [...spec.keys, "env"] },
      "variables",
      spec.env.length,
      MOST_VARIABLES,
    ),
    ...spec.env.flatMap(({ name, keys }): PartProblem[] => {
      const isReserved = RESERVED_VARIABLES[spec.runtime].includes(name);
      // The documentation does not name all that `claude` keeps for its providers.
      if (isReserved || (spec.runtime === "claude" && AWS_VARIABLES.includes(name)))
        return [refuses(agent, { holder, keys }, { refused: "variable", name }, isReserved)];
      return ignoresTokens && TOKEN_VARIABLES.includes(name)
        ? [
            {
              holder,
              keys,
              rule: "ignored-by-runtime",
              key: name,
              cause: { type: "variable-not-read", name },
            },
          ]
        : [];
    }),
  ];
}

function serverProblems(agent: CompiledAgent, server: Use<RemoteServerSpec>): PartProblem[] {
  const { object, spec, namedAt } = server;
  const [{ runtime }, { name }] = [agent, object];
  const ignored = Object.entries({
    tls: spec.tls.verifyOff !== undefined,
    timeout: !["", "30s"].includes(textAt(object.body, "spec", "timeout")),
    terminateOnClose: valueAt(object.body, "spec", "terminateOnClose") === false,
  }).filter(([, isSet]) => isSet && object.provenance === "manifest");
  return [
    ...(spec.sse && runtime === "codex" ? [refuses(agent, namedAt, { refused: "sse", name })] : []),
    // For `claude` the documentation and the source disagree.
    ...(spec.passthrough
      ? [refuses(agent, namedAt, { refused: "server-passthrough", name }, runtime === "codex")]
      : []),
    ...ignored.map(([field]): PartProblem => ({
      ...fieldOf(server, ["spec", field]),
      rule: "ignored-by-runtime",
      key: field,
      cause: { type: "server-field-ignored", runtime, field },
    })),
  ];
}

/** What the Agent's Harness refuses or ignores, models and tool lists aside. */
export function harnessProblems(
  cluster: EnvironmentModel,
  agent: CompiledAgent,
  servers: readonly Use<RemoteServerSpec>[],
): PartProblem[] {
  const { object, members, runtime } = agent;
  const images = members
    .flatMap(({ object: { body }, spec }) =>
      [...spec.skills, ...spec.plugins].map(({ keys }) => textAt(body, ...keys, "oci")),
    )
    .filter(Boolean);
  return [
    ...variableProblems(cluster, agent),
    ...pastSandboxLimit(
      { holder: object, keys: ["spec", "template"] },
      "images",
      unique(images).length,
      MOST_IMAGES,
    ),
    ...members.flatMap(({ object: holder, via, spec: { outputSchema: keys } }) =>
      keys && runtime !== "kagent"
        ? [
            refuses(
              agent,
              { holder, keys },
              { refused: "output-schema", name: String(keys.at(-1)) },
              via.length === 0,
            ),
          ]
        : [],
    ),
    ...(isVendorRuntime(agent) ? servers.flatMap((server) => serverProblems(agent, server)) : []),
  ];
}
