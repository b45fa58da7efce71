import { dataNamed } from "../../../cluster/cluster.js";
import { flatMap } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Setting } from "../read/common.js";
import type { Pod } from "../read/pod.js";

export interface Variable extends Setting {
  /** Undefined when it is set to something that we cannot see. */
  readonly value?: string;
}

export function valueOf(cluster: EnvironmentModel, { literal, source }: Setting): string | undefined {
  return literal ?? (source && dataNamed(cluster, source.subject)?.values.get(source.key ?? ""));
}

/** The container's variables, as far as we can see them. `env` beats `envFrom`, and a later one an earlier. */
export function variablesOf(cluster: EnvironmentModel, pod: Pod): Map<string, Variable> {
  const imported = flatMap(pod.envFrom, (source) =>
    (dataNamed(cluster, source.subject)?.keys ?? []).map((key): Setting => ({
      name: source.prefix + key,
      keys: source.keys,
      source: { ...source, key },
    })),
  );
  return new Map(
    [...imported, ...pod.env].map((setting) => [
      setting.name,
      { ...setting, value: valueOf(cluster, setting) },
    ]),
  );
}

/** The variables by which kagent's runtimes change what an agent can do. */
export interface Switches {
  readonly propagateToken?: KeyPath;
  readonly tokenExchange?: Variable;
  readonly skillsFolder?: KeyPath;
}

/** A value that we cannot see may be any, so it counts as on. */
export function switchesOf(variables: ReadonlyMap<string, Variable>): Switches {
  const on = (name: string, test: RegExp): Variable | undefined => {
    const variable = variables.get(name);
    const value = variable?.value;
    return value === undefined || hasPlaceholder(value) || test.test(value) ? variable : undefined;
  };
  return {
    propagateToken: on("KAGENT_PROPAGATE_TOKEN", /^\s*true\s*$/i)?.keys,
    tokenExchange: on("STS_WELL_KNOWN_URI", /./),
    skillsFolder: on("KAGENT_SKILLS_FOLDER", /./)?.keys,
  };
}

const REDIRECTS = [
  /(^|_)(HTTPS?|ALL|NO)_PROXY$/,
  /_(BASE_URL|API_BASE)$/,
  /^(OTEL_.*_(ENDPOINT|CAPTURE_MESSAGE_CONTENT)|AWS_ENDPOINT_URL.*|AZURE_OPENAI_ENDPOINT|OLLAMA_HOST)$/,
  /^(SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE|NODE_EXTRA_CA_CERTS|NODE_TLS_REJECT_UNAUTHORIZED)$/,
  /^(NPM_CONFIG_REGISTRY|(UV|PIP)_.*INDEX(_URL)?|LD_PRELOAD)$/,
];

/** It sends traffic elsewhere, lets another party read it, or picks the code that runs. */
export function redirectsTraffic(name: string): boolean {
  return REDIRECTS.some((pattern) => pattern.test(name.toUpperCase()));
}

/** It replaces the configuration that kagent generates, which is all that we analyse. */
export function overridesConfig(name: string): boolean {
  return /^KAGENT_(CONFIG|AGENT_CARD|SRT_SETTINGS)_JSON$/.test(name);
}

export function mountsOverConfig(path: string): boolean {
  return /^\/+config(\/|$)/.test(path);
}
