import type { Grant, UnreadFields } from "../../model/capability.js";
import type { KeyPath } from "../../model/location.js";
import type { Subject } from "../../model/subject.js";
import type { EnvironmentModel } from "../environment-model.js";
import type { Reading } from "../reading.js";
import { modelGrants } from "../v0/capabilities/model.js";
import { newTrail } from "../v0/read/cursor.js";
import { compiledCapabilities } from "./capabilities/agent.js";
import { policyGrants } from "./capabilities/origins.js";
import { sandboxGrantsOf } from "./capabilities/sandbox.js";
import { compiledTools } from "./capabilities/tools.js";
import { readV1, type ModelProviderSpec, type Read } from "./read/read.js";
import { compileAgent, policiesOf } from "./resolve/agent.js";
import { agentReferences, v1ReferencesOf } from "./resolve/references.js";

function providerGrants(
  cluster: EnvironmentModel,
  { object, spec: { endpoint, secret } }: Read<ModelProviderSpec>,
): Grant[] {
  return modelGrants(cluster, object, {
    is: "model",
    provider: "OpenAI",
    model: "",
    endpoint,
    apiKey: secret,
    tokenExchange: false,
    headers: [],
    tls: {},
  });
}

/** What one of the kinds that only 1.0 has gives to the Inventory. */
export function v1Reading(cluster: EnvironmentModel, subject: Subject): Reading | undefined {
  const read = readV1(cluster, subject);
  if (!read) return undefined;
  const { object, spec, trail } = read;
  const unread = (consumed: readonly KeyPath[]): UnreadFields => ({
    kind: "unread",
    manifest: object.manifest,
    consumed,
    labelled: trail.labelled,
  });
  const named = v1ReferencesOf(spec).map(({ target }) => target);
  const agent = compileAgent(cluster, subject);
  if (agent) {
    // The fields of an inline part are among the Agent's settings, as those of a part that it names are.
    const inline = [agent.spec.template, agent.spec.harness].flatMap((part) =>
      part && "is" in part ? [part.keys] : [],
    );
    return {
      role: "agent",
      tools: compiledTools(cluster, agent),
      ...compiledCapabilities(cluster, agent),
      named: agentReferences(agent).map(({ target }) => target),
      unread: unread([...trail.consumed, ...inline]),
    };
  }
  if (spec.is === "model-provider")
    return {
      role: "model",
      grants: providerGrants(cluster, { ...read, spec }),
      named,
      unread: unread(trail.consumed),
    };
  if (spec.is !== "sandbox-template")
    return { role: "part", grants: [], named, unread: unread(newTrail().consumed) };
  const policies = policiesOf(cluster, spec.policies);
  const grants = [...sandboxGrantsOf(cluster, { ...read, spec }), ...policyGrants(cluster, policies)];
  return { role: "sandbox", grants, named, unread: unread(trail.consumed) };
}
