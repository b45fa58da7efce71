import { setting } from "../../../cluster/settings/values.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { Grant } from "../../../model/capability.js";
import type { AgentDetails } from "../../../model/inventory.js";
import type { Place } from "../../../model/problem.js";
import type { DependencySetting } from "../../../model/setting.js";
import { nameOf } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { modelUseGrants } from "../../v0/capabilities/model.js";
import { named } from "../../v0/capabilities/pod.js";
import { promptGrant } from "../../v0/capabilities/prompt.js";
import {
  callerToken,
  fixedHeader,
  outsideCalls,
  receiver,
  serverDestination,
} from "../../v0/capabilities/traffic.js";
import { mergeHeaders } from "../../v0/resolve/agent.js";
import { switchesOf, valueOf } from "../../v0/resolve/variables.js";
import type { HarnessSpec } from "../read/harness.js";
import type { Read } from "../read/read.js";
import type { Bundle } from "../read/template.js";
import type { CompiledAgent, Member } from "../resolve/agent.js";
import { policyGrants } from "./origins.js";
import { otherFields } from "./other-fields.js";
import { sandboxGrantsOf, shellGrants } from "./sandbox.js";

/** Where every server of an Agent is made to get the caller's token. */
function propagation(
  { installation }: EnvironmentModel,
  { runtime, harness }: CompiledAgent,
): { by: string; at: Place } | undefined {
  if (runtime !== "kagent" && runtime !== "byo") return undefined;
  const { tokenPropagationAt: at, readsTokenVariables } = installation.runtimeDefaults;
  if (at) return { by: "tokenPropagation", at };
  if (!harness || !readsTokenVariables) return undefined;
  const { propagateToken, tokenExchange } = switchesOf(
    new Map(harness.spec.env.map((each) => [each.name, { ...each, value: each.literal }])),
  );
  const keys = propagateToken ?? tokenExchange?.keys;
  return keys && { by: tokenExchange?.name ?? "KAGENT_PROPAGATE_TOKEN", at: placeOf(harness.object, keys) };
}

function bindingGrants(
  cluster: EnvironmentModel,
  agent: CompiledAgent,
  { object, servers }: Member,
): Grant[] {
  const propagated = propagation(cluster, agent);
  return servers.flatMap(({ binding: { keys }, server }) => {
    const { subject: from, object: owner = object } = server;
    const to = receiver(from, serverDestination(cluster, server, object.namespace));
    const [at, spec] = [placeOf(object, keys), cluster.spec(from)];
    const passthrough = spec?.is === "remote-server" ? spec.passthrough : undefined;
    return [
      ...outsideCalls(to, at),
      ...mergeHeaders(server.headers).map((header) => ({
        ...fixedHeader(cluster, owner, header, to),
        at,
        from,
      })),
      ...(passthrough ? [callerToken(owner, passthrough, to, "tokenPassthrough")] : []),
      ...(propagated ? [{ ...callerToken(object, keys, to, propagated.by), at: propagated.at }] : []),
    ];
  });
}

/** What the caller's model is told of a sub-agent. */
function descriptionGrant({ object, binding: { name, description } }: NonNullable<Member["boundBy"]>): Grant {
  const text = `${name.name}: ${description}`;
  const at = placeOf(object, [...name.keys.slice(0, -1), "description"]);
  return { kind: "prompt", item: "description", key: ["description"], values: [text], at, text };
}

function memberSettings(cluster: EnvironmentModel, member: Member): DependencySetting[] {
  const { object, spec, via } = member;
  const prefix = via.length > 0 ? `subAgents[${object.name}]` : "template";
  const fields = otherFields(member, spec.keys, prefix);
  const source = spec.outputSchemaFrom;
  if (!source) return fields;
  const schema = valueOf(cluster, { name: "", keys: source.keys, source });
  const at = placeOf(object, source.keys);
  return [
    ...fields,
    { ...setting("field", `${prefix}.outputSchema`, schema ?? "", null, at), routine: true },
  ];
}

function memberGrants(cluster: EnvironmentModel, agent: CompiledAgent, member: Member): Grant[] {
  const { object, spec, via, boundBy, prompt } = member;
  // A sub-agent has a prompt and a model of its own, beside the root's.
  const own = (grant: Grant): Grant =>
    via.length === 0
      ? grant
      : {
          ...grant,
          item: `${object.name}.${grant.item}`,
          key: [...grant.key, object.subject],
          member: object.name,
        };
  const bundle = (kind: "skill" | "plugin", each: Bundle): Grant => ({
    ...named(object, each),
    kind,
    values: [each.source, ...each.skills],
    source: each.source,
    traits: { pinned: each.pinned },
  });
  return [
    own({ ...promptGrant(prompt, spec.prompt.from), item: "systemPrompt" }),
    ...(boundBy ? [own(descriptionGrant(boundBy))] : []),
    ...(spec.model
      ? modelUseGrants(cluster, object, { ...spec.model, role: "main" }, spec.model.target).map(own)
      : []),
    ...bindingGrants(cluster, agent, member),
    ...spec.subAgents.map(({ target, keys }): Grant => {
      const visible = cluster.objects.has(target);
      const opaque = visible ? [] : [target];
      return {
        kind: "delegation",
        item: nameOf(target),
        key: [target],
        values: ["shared session"],
        at: placeOf(object, keys),
        target,
        visible,
        opaque,
        traits: { opaque: !visible },
      };
    }),
    ...spec.skills.map((each) => bundle("skill", each)),
    ...spec.plugins.map((each) => bundle("plugin", each)),
  ];
}

function harnessGrants(cluster: EnvironmentModel, harness: Read<HarnessSpec>): Grant[] {
  const { object, spec } = harness;
  const { runtime, runtimeKeys, memory, models } = spec;
  return [
    // `kagent` is the runtime that 0.x called `go`.
    {
      kind: "runtime",
      item: "runtime",
      key: [],
      values: [runtime === "kagent" ? "go" : runtime],
      at: placeOf(object, runtimeKeys),
      runtime,
      isDefault: false,
    },
    ...(memory ? [{ ...named(object, { name: "memory", keys: memory }), kind: "memory" } as const] : []),
    ...models.flatMap((use) => modelUseGrants(cluster, object, use, use.target)),
    ...sandboxGrantsOf(cluster, harness, runtime),
  ];
}

/** All that an Agent holds through its parts, tools aside. */
export function compiledCapabilities(
  cluster: EnvironmentModel,
  agent: CompiledAgent,
): { grants: Grant[]; settings: DependencySetting[]; agent: AgentDetails } {
  const { object, harness, runtime, members, policies } = agent;
  return {
    grants: [
      ...members.flatMap((member) => memberGrants(cluster, agent, member)),
      ...(harness ? harnessGrants(cluster, harness) : []),
      ...shellGrants(cluster, agent),
      ...policyGrants(cluster, policies),
    ],
    settings: [
      ...members.flatMap((member) => memberSettings(cluster, member)),
      ...(harness ? otherFields(harness, harness.spec.keys, "harness") : []),
      ...policies.flatMap((policy) => otherFields(policy, ["spec"], "egressPolicy")),
    ],
    agent: {
      type: runtime === "byo" ? "BYO" : "Declarative",
      typeAt: harness ? placeOf(harness.object, harness.spec.runtimeKeys) : placeOf(object),
      description: members[0]?.spec.description ?? "",
      runtime,
      image: harness?.spec.image?.name ?? "",
      serviceAccount: "",
      egressLimited: true,
    },
  };
}
