import type { ClusterObject } from "../../kagent/cluster.js";
import type { ModelUse } from "../../kagent/v0/read/agent.js";
import type { ModelSpec } from "../../kagent/v0/read/model.js";
import { valueOf } from "../../kagent/v0/resolve/variables.js";
import { placeOf } from "../../manifests/manifest.js";
import { code } from "../../model/prose.js";
import { nameOf } from "../../model/subject.js";
import type { Capability } from "../capability.js";
import type { Scene } from "../scene.js";
import { describeSource, settingContent } from "./settings.js";
import {
  callerToken,
  fixedHeader,
  flowTo,
  outsideHost,
  receiver,
  tlsCapabilities,
  traitsOf,
  type Receiver,
} from "./traffic.js";

function endpointUrl({ cluster }: Scene, { endpoint, endpointFrom }: ModelSpec): string {
  if (!endpointFrom) return endpoint.name;
  // An endpoint that we cannot see stands as a placeholder, which counts as outside.
  return valueOf(cluster, { ...endpoint, source: endpointFrom }) ?? `\${${nameOf(endpointFrom.subject)}}`;
}

function modelReceiver(scene: Scene, model: ClusterObject, url: string): Receiver {
  const destination = scene.locate(url, model.namespace);
  return receiver("", code(destination.host), destination);
}

function keyCapability(
  scene: Scene,
  model: ClusterObject,
  { apiKey }: ModelSpec,
  to: Receiver,
): Capability[] {
  if (!apiKey) return [];
  const content = settingContent(scene.cluster, { name: "", keys: [], source: apiKey });
  const shown = describeSource(apiKey);
  return [
    {
      kind: "api-key",
      item: "apiKeySecret",
      id: [],
      grants: [content, ...outsideHost(to)],
      what: `API key to ${to.name}`,
      shown,
      does: `sends the API key in ${shown} to ${to.name}`,
      at: placeOf(model, apiKey.keys),
      traits: { ...traitsOf(to), credential: true },
      flow: flowTo(to, `Secret ${nameOf(apiKey.subject)}`),
      uses: outsideHost(to).map((host) => `credential ${content} to ${host}`),
    },
  ];
}

export function modelCapabilities(scene: Scene, model: ClusterObject, spec: ModelSpec): Capability[] {
  const url = endpointUrl(scene, spec);
  const to = modelReceiver(scene, model, url);
  const auth = spec.authEndpoint?.name;
  const shown = `${code(url)} (${code(spec.provider)})${auth ? `, signing in at ${code(auth)}` : ""}`;
  const endpoint: Capability = {
    kind: "endpoint",
    item: "endpoint",
    id: [],
    grants: [url.replace(/\/$/, ""), spec.provider, auth ?? "", ...outsideHost(to)],
    what: "where prompts go",
    shown: to.outside && !url.includes(to.host) ? `${shown}, which is ${code(to.host)}` : shown,
    does: `sends prompts to ${to.outside && !url.includes(to.host) ? code(to.host) : shown}`,
    at: placeOf(model, spec.endpoint.keys),
    traits: traitsOf(to),
    uses: outsideHost(to).map((host) => `prompts to ${host}`),
  };
  return [
    endpoint,
    ...keyCapability(scene, model, spec, auth ? modelReceiver(scene, model, auth) : to),
    ...spec.headers.map((header) => fixedHeader(scene.cluster, model, header, to)),
    ...(spec.passthrough ? [callerToken(model, spec.passthrough, to, "apiKeyPassthrough")] : []),
    ...tlsCapabilities(model, spec.tls),
  ];
}

const ROLE_NAMES = { main: "model", memory: "memory model", summarizer: "summarizer model" };

/** An agent's use of a model: one capability that holds all that the model sends, and the caller's token apart. */
export function modelUseCapabilities(
  scene: Scene,
  agent: ClusterObject,
  use: ModelUse,
  main: ModelUse,
): Capability[] {
  const [model, spec, mainSpec] = [
    scene.cluster.objects.get(use.target),
    scene.cluster.spec(use.target),
    scene.cluster.spec(main.target),
  ];
  const what = ROLE_NAMES[use.role];
  const name = code(nameOf(use.target));
  const at = placeOf(agent, use.keys);
  const item = use.role === "main" ? "modelConfig" : `${use.role}.modelConfig`;
  const bare: Capability = {
    kind: "model",
    item,
    id: [use.role],
    grants: [use.target],
    what,
    shown: name,
    does: `uses ${what} ${name}`,
    at,
    from: use.target,
  };
  if (!model || spec?.is !== "model") return [bare];
  // Model variables merge by name and the main model's win, so its key goes to this model's endpoint too.
  const sharedKey =
    mainSpec?.is === "model" && mainSpec.provider === spec.provider ? mainSpec.apiKey : undefined;
  const held = modelCapabilities(scene, model, { ...spec, apiKey: sharedKey ?? spec.apiKey });
  const key = sharedKey ?? spec.apiKey;
  const host = held[0]?.traits?.host ?? "";
  const shown = `${name} (${code(spec.model)}${host ? ` at ${code(host)}` : ""})`;
  const uses = held.flatMap((each) => each.uses ?? []);
  const borrowed =
    sharedKey && use.target !== main.target ? held.filter(({ kind }) => kind === "api-key") : [];
  const inherited = held.filter(({ kind }) => kind === "caller-token" || kind === "unverified-tls");
  return [
    {
      ...bare,
      grants: [use.target, ...uses],
      shown,
      does: `uses ${what} ${shown}${key && held[0]?.traits?.outside ? `, with the key in ${describeSource(key)}` : ""}`,
      traits: held[0]?.traits,
      uses,
      endpoint: JSON.stringify(held.map(({ grants }) => grants)),
    },
    ...inherited.map((each) => ({ ...each, id: [use.role], at, from: use.target })),
    ...borrowed.filter(({ traits }) => traits?.outside).map((each) => ({ ...each, id: [use.role], at })),
  ];
}
