import { imageArtifact, parseImage } from "../kagent/program.js";
import type { ResolvedAgent } from "../kagent/v0/resolve/agent.js";
import { referencesOf } from "../kagent/v0/resolve/references.js";
import { workloadOf, type Workload } from "../kagent/workload.js";
import { unique } from "../model/collections.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import type { AgentSummary } from "../model/review.js";
import { nameOf, partsOf } from "../model/subject.js";
import { describePath } from "./egress-path.js";
import { describeCommand } from "./held/program.js";
import type { Scene } from "./scene.js";

const ALL = Infinity;

function describeImage({ spec: { pod } }: ResolvedAgent): Prose {
  if (!pod.image) return "none is set";
  const { registry, repository, tag } = parseImage(pod.image.name);
  const pin = imageArtifact(pod.image).pinned
    ? "pinned by digest"
    : `tag ${code(tag || "latest")}, which can move after this review`;
  return `${code(repository)} from ${code(registry)}, ${pin}`;
}

function describeAccount(scene: Scene, { account, accountAt, cloudIdentity }: Workload): Prose {
  const roles = unique(scene.rbac(account).map(({ role }) => nameOf(role)));
  const bound = roles.length > 0 ? `bound to ${codeList(roles, ALL)}` : "no RBAC in this repository";
  const cloud =
    cloudIdentity.length > 0 ? `; cloud identity ${codeList(cloudIdentity.map(({ value }) => value))}` : "";
  return `${code(nameOf(account))}${accountAt ? "" : " (generated)"}, ${bound}${cloud}`;
}

function describeReach(scene: Scene, workload: Workload): Prose {
  const egress = scene.egress.of(workload);
  if (!egress) return "No NetworkPolicy limits its egress, so it can reach every MCP server and any host";
  const { reachable, unknown } = scene.egress.servers(egress);
  const servers =
    reachable.length > 0
      ? `MCP servers ${codeList(reachable.map(nameOf), 20)}`
      : "no MCP server that we can see";
  const unsure =
    unknown.length > 0
      ? ` (the pods of ${count(unknown.length, "more server")} are not in the repository)`
      : "";
  const paths = unique(egress.paths.map(describePath));
  const allowed =
    paths.length > 0
      ? `. Allowed: ${paths.slice(0, 8).join("; ")}${paths.length > 8 ? `; ${paths.length - 8} more` : ""}`
      : "";
  return `NetworkPolicy ${codeList(egress.policies.map(({ name }) => name))} lets it reach ${servers}${unsure}${allowed}`;
}

/** No diff shows a BYO agent's tools, so this gives all that bounds them. */
export function summarise(scene: Scene, agent: ResolvedAgent): AgentSummary {
  const { object, spec } = agent;
  if (spec.type !== "BYO") return { subject: object.subject, type: spec.type, facts: [] };
  const workload = workloadOf(scene.cluster, object, spec);
  const secrets = unique(
    referencesOf(spec)
      .filter(({ target }) => partsOf(target).kind === "Secret")
      .map(({ target }) => nameOf(target)),
  );
  const facts = {
    Image: describeImage(agent),
    Command: describeCommand(spec.pod),
    Secrets: codeList(secrets, ALL) || "none",
    ServiceAccount: describeAccount(scene, workload),
    Network: describeReach(scene, workload),
    "Called by": codeList(scene.graph.agentsAbove(object.subject).map(nameOf), 10) || "no other agent",
    "Check in its source":
      "the MCP servers in `kagent.yaml`, its tool filter, and that it serves A2A on port 8080",
  };
  return {
    subject: object.subject,
    type: spec.type,
    facts: Object.entries(facts).map(([label, text]) => ({ label, text })),
  };
}
