import { groupBy, unique } from "../model/collections.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import {
  grantsOf,
  grantsOfKind,
  toolsOf,
  type AgentDetails,
  type AgentType,
  type ByoBounds,
} from "../model/inventory.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import type { AgentSummary } from "../model/review.js";
import { redact } from "../model/secrets.js";
import { isV1Subject, nameOf, withoutGroup, type Subject } from "../model/subject.js";
import { describeCommand, describeGrant, describeSource } from "./grant.js";
import { describePath } from "./network.js";

/** kagent 1.0 has no "Declarative": there, an agent is BYO or just an agent. */
function typeName(subject: Subject, type: AgentType): string | undefined {
  return type === "Declarative" && isV1Subject(subject) ? undefined : type;
}

export function agentNoun(subject: Subject, type: AgentType): string {
  return [typeName(subject, type), "agent"].filter(Boolean).join(" ");
}

export function bareAgent(subject: Subject, type: AgentType): AgentSummary {
  return { subject: withoutGroup(subject), type, label: typeName(subject, type) ?? "Agent", facts: [] };
}

function describeImage({ image }: ByoBounds): Prose {
  if (!image) return "none is set";
  const pin = image.pinned
    ? "pinned by digest"
    : `tag ${code(image.tag || "latest")}, which can move after this review`;
  return `${code(image.repository)} from ${code(image.registry)}, ${pin}`;
}

function describeAccount({ account: { subject, generated, roles, cloudIdentity } }: ByoBounds): Prose {
  const bound =
    roles.length > 0
      ? `bound to ${codeList(unique(roles.map(nameOf)), Infinity)}`
      : "no RBAC in this repository";
  const cloud = cloudIdentity.length > 0 ? `; cloud identity ${codeList(cloudIdentity)}` : "";
  return `${code(nameOf(subject))}${generated ? " (generated)" : ""}, ${bound}${cloud}`;
}

function describeReach({ egress }: ByoBounds): Prose {
  if (!egress) return "No NetworkPolicy limits its egress, so it can reach every MCP server and any host";
  const { policies, servers, unknownServers } = egress;
  const reached =
    servers.length > 0 ? `MCP servers ${codeList(servers.map(nameOf), 20)}` : "no MCP server that we can see";
  const unsure =
    unknownServers > 0
      ? ` (the pods of ${count(unknownServers, "more server")} are not in the repository)`
      : "";
  const paths = unique(egress.paths.map(describePath));
  const allowed =
    paths.length > 0
      ? `. Allowed: ${paths.slice(0, 8).join("; ")}${paths.length > 8 ? `; ${paths.length - 8} more` : ""}`
      : "";
  return `NetworkPolicy ${codeList(policies)} lets it reach ${reached}${unsure}${allowed}`;
}

/** In 1.0 the gateway bounds an image: by the hosts that it allows, and the credentials that it adds. */
function sandboxBounds(inventory: InventoryIndex, subject: Subject): Record<string, Prose> {
  const object = inventory.get(subject);
  const grants = grantsOf(object);
  const [image] = grantsOfKind(object, "image");
  const models = grantsOfKind(object, "model");
  const hosts = [
    ...grantsOfKind(object, "origin").map(({ item }) => item),
    ...[...toolsOf(object).map(({ route }) => route?.to), ...models.map(({ to }) => to)].map(
      (to) => to?.host ?? "",
    ),
  ];
  const credentials = [
    ...grants.filter(({ to, traits }) => to && traits?.credential).map((grant) => describeGrant(grant).shown),
    ...models.flatMap(({ config }) => (config?.apiKey ? describeSource(config.apiKey) : [])),
  ];
  return {
    Image: image ? describeGrant(image).shown : "none is set",
    Command: describeCommand(grantsOfKind(object, "command")[0]?.words ?? []),
    Credentials: unique(credentials).join("; ") || "none",
    Network:
      codeList(unique(hosts.filter(Boolean)), Infinity) || "no server, model or origin that we can see",
    "Check in its source":
      "that it keeps to the template's tool lists and approvals, which kagent does not enforce",
  };
}

/** No diff shows a BYO agent's tools, so this gives all that bounds them. */
export function describeAgent(
  inventory: InventoryIndex,
  subject: Subject,
  { type, byo }: AgentDetails,
): AgentSummary {
  const facts = !byo
    ? type === "BYO"
      ? sandboxBounds(inventory, subject)
      : {}
    : {
        Image: describeImage(byo),
        Command: describeCommand(byo.command),
        Secrets: codeList(unique(byo.secrets.map(nameOf)), Infinity) || "none",
        ServiceAccount: describeAccount(byo),
        Network: describeReach(byo),
        "Called by": codeList(inventory.agentsAbove(subject).map(nameOf), 10) || "no other agent",
        "Check in its source":
          "the MCP servers in `kagent.yaml`, its tool filter, and that it serves A2A on port 8080",
      };
  return {
    ...bareAgent(subject, type),
    facts: Object.entries(facts).map(([label, text]) => ({ label, text: redact(text) })),
  };
}

/** One agent as several environments have it. A fact in which they differ is told for each. */
export function joinAgents(
  all: readonly [AgentSummary & { environment: string }, ...(AgentSummary & { environment: string })[]],
): AgentSummary {
  const told = all.flatMap(({ environment, facts }) => facts.map((fact) => ({ ...fact, environment })));
  const facts = [...groupBy(told, ({ label }) => label)].flatMap(([label, same]) => {
    const versions = groupBy(same, ({ text }) => text);
    return [...versions].map(([text, where]) => ({
      label,
      text:
        versions.size === 1
          ? text
          : `in ${codeList(unique(where.map(({ environment }) => environment)))}: ${text}`,
    }));
  });
  const { subject, type, label } = all.find((each) => each.type === "BYO") ?? all[0];
  return { subject, type, label, facts };
}
