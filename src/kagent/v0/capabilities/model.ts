import type { ClusterObject } from "../../../cluster/cluster.js";
import { canonicalAddress, destinationOf } from "../../../cluster/hosts.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { Grant, GrantOf, Receiver } from "../../../model/capability.js";
import { query } from "../../../model/query-cache.js";
import { nameOf, type Subject } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { ModelUse } from "../read/agent.js";
import type { DataSource } from "../read/common.js";
import type { ModelSpec } from "../read/model.js";
import { valueOf } from "../resolve/variables.js";
import {
  callerToken,
  fixedHeader,
  outsideHost,
  receiver,
  settingContent,
  sharedWith,
  tlsGrants,
} from "./traffic.js";

function endpointUrl(cluster: EnvironmentModel, { endpoint, endpointFrom }: ModelSpec): string {
  if (!endpointFrom) return endpoint.name;
  // An endpoint that we cannot see stands as a placeholder, which counts as outside.
  return valueOf(cluster, { ...endpoint, source: endpointFrom }) ?? `\${${nameOf(endpointFrom.subject)}}`;
}

function apiKey(cluster: EnvironmentModel, model: ClusterObject, source: DataSource, to: Receiver): Grant {
  const content = settingContent(cluster, { name: "", keys: [], source });
  return {
    kind: "api-key",
    item: "apiKeySecret",
    key: [],
    values: [content, ...outsideHost(to)],
    at: placeOf(model, source.keys),
    to,
    source,
    traits: { credential: true },
    uses: outsideHost(to).map((host) => `credential ${content} to ${host}`),
  };
}

/** Its endpoint comes first. */
export function modelGrants(
  cluster: EnvironmentModel,
  model: ClusterObject,
  spec: ModelSpec,
): [Grant, ...Grant[]] {
  const receiverAt = (url: string): Receiver => receiver("", destinationOf(cluster, url, model.namespace));
  const { provider } = spec;
  const [url, authUrl] = [endpointUrl(cluster, spec), spec.authEndpoint?.name];
  const to = receiverAt(url);
  return [
    {
      kind: "endpoint",
      of: "model",
      item: "endpoint",
      key: [],
      values: [url.replace(/\/$/, ""), provider, authUrl ?? "", ...outsideHost(to)],
      at: placeOf(model, spec.endpoint.keys),
      to,
      url,
      address: [canonicalAddress(cluster, url, model.namespace), provider, authUrl ?? ""].join(" "),
      provider,
      authUrl,
      uses: outsideHost(to).map((host) => `prompts to ${host}`),
    },
    ...(spec.apiKey ? [apiKey(cluster, model, spec.apiKey, authUrl ? receiverAt(authUrl) : to)] : []),
    ...spec.headers.map((header) => fixedHeader(cluster, model, header, to)),
    ...(spec.passthrough ? [callerToken(model, spec.passthrough, to, String(spec.passthrough.at(-1)))] : []),
    ...tlsGrants(model, spec.tls),
    ...(spec.allowedNamespaces ? sharedWith(model, spec.allowedNamespaces) : []),
  ];
}

interface Used {
  readonly config: GrantOf<"model">["config"];
  readonly to?: Receiver;
  readonly uses: readonly string[];
  /** What is told on the agent too. */
  readonly passedOn: readonly Grant[];
}

function usedBeside(cluster: EnvironmentModel, target: Subject, main: Subject): Used | undefined {
  const [model, spec, mainSpec] = [cluster.objects.get(target), cluster.spec(target), cluster.spec(main)];
  if (!model || spec?.is !== "model") return undefined;
  // Model variables merge by name and the main model's win, so its key goes to this model's endpoint too.
  const sharedKey =
    mainSpec?.is === "model" && mainSpec.provider === spec.provider ? mainSpec.apiKey : undefined;
  const key = sharedKey ?? spec.apiKey;
  const grants = modelGrants(cluster, model, { ...spec, apiKey: key });
  const borrowed =
    sharedKey && target !== main ? grants.filter(({ kind, to }) => kind === "api-key" && to.outside) : [];
  const inherited = grants.filter(({ kind }) => kind === "caller-token" || kind === "unverified-tls");
  return {
    config: { model: spec.model, apiKey: key, endpoint: JSON.stringify(grants.map(({ values }) => values)) },
    to: grants[0].to,
    uses: grants.flatMap(({ uses }) => uses ?? []),
    passedOn: [...inherited.map((each) => ({ ...each, from: target })), ...borrowed],
  };
}

const usedAlone = query((cluster: EnvironmentModel, target) => usedBeside(cluster, target, target));

/** An agent's use of a model: one grant that holds all that the model sends, and the caller's token apart. */
export function modelUseGrants(
  cluster: EnvironmentModel,
  agent: ClusterObject,
  { role, target, keys }: Omit<ModelUse, "omitted">,
  main: Subject,
): Grant[] {
  const used = target === main ? usedAlone(cluster, target) : usedBeside(cluster, target, main);
  const { config, to, uses, passedOn = [] } = used ?? {};
  const at = placeOf(agent, keys);
  const item = role === "main" ? "modelConfig" : `${role}.modelConfig`;
  return [
    {
      kind: "model",
      item,
      key: [role],
      values: [target, ...(uses ?? [])],
      at,
      to,
      uses,
      from: target,
      role,
      name: nameOf(target),
      config,
    },
    ...passedOn.map((each) => ({ ...each, key: [role], at })),
  ];
}
