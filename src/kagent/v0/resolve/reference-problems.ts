import { describeSelector, isValid, meets, requirementsOf } from "../../../cluster/selectors.js";
import { nearest } from "../../../model/nearest.js";
import type { Problem } from "../../../model/problem.js";
import { code, codeList } from "../../../model/prose.js";
import { partsOf, subjectOf } from "../../../model/subject.js";
import { NAMESPACE_NAME_LABEL, namespaceLabels, namespaceObject, type ClusterObject } from "../../cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { AGENT_KINDS, SERVER_KINDS } from "../../kinds.js";
import { SERVER_GROUPS, type ServerEntry } from "../read/tools.js";
import type { Reference } from "./references.js";
import { resolveServer } from "./server.js";

/** Why a reference fails. `message` continues "X uses Y, ". */
export interface Fault extends Pick<Problem, "rule" | "autofix"> {
  readonly message: string;
  readonly fix: string;
  /** The key beside the name that is at fault. */
  readonly field?: string;
  /** It rests on something that we could only assume. */
  readonly assumed?: boolean;
}

function invalid(message: string, fix: string, rest: Partial<Fault> = {}): Fault {
  return { rule: "reference-invalid", message, fix, ...rest };
}

function kindFault(kind: string, kinds: readonly string[]): Fault | undefined {
  if (kinds.includes(kind)) return undefined;
  const meant = nearest(kind, kinds);
  const fix = meant ? `Did you mean ${code(meant)}?` : `The kinds are ${codeList(kinds)}.`;
  return invalid(`but kagent knows no kind ${code(kind)} here`, fix, {
    field: "kind",
    autofix: meant ? { type: "set-value", value: meant } : undefined,
  });
}

function groupFault({ kind, apiGroup }: ServerEntry): Fault | undefined {
  const right = SERVER_GROUPS.get(kind);
  if (apiGroup === "" || apiGroup === right) return undefined;
  if (!right)
    return invalid("but an `apiGroup` with no `kind` never resolves", "Add the `kind`.", {
      field: "apiGroup",
    });
  const fix = `Leave \`apiGroup\` out, or write ${code(right)}.`;
  return invalid(`but ${code(`apiGroup: ${apiGroup}`)} never resolves with that kind`, fix, {
    field: "apiGroup",
    autofix: { type: "set-value", value: right },
  });
}

/** A reference that cannot resolve, whatever the cluster holds. */
export function spellingFault({ target, role, entry }: Reference, from: ClusterObject): Fault | undefined {
  const { kind, namespace, name } = partsOf(target);
  const wrongKind =
    role === "sub-agent"
      ? kindFault(kind, AGENT_KINDS)
      : entry && (kindFault(kind, SERVER_KINDS) ?? groupFault(entry));
  if (wrongKind) return wrongKind;
  const shareable = kind === "RemoteMCPServer" || role === "sub-agent";
  if (name.includes("/")) {
    const fix = shareable
      ? "Put the namespace in a `namespace` field beside `name`."
      : `A ${kind} must be in the same namespace. Copy it there, and give its name alone.`;
    return invalid("but kagent takes `namespace/name` for one name, so it never resolves", fix);
  }
  if (shareable || namespace === from.namespace) return undefined;
  const fix = "Only a RemoteMCPServer or an Agent can be shared. Point a RemoteMCPServer at it.";
  return invalid(
    `but ${entry?.kind === "" ? "an omitted `kind` means MCPServer, and " : ""}no ${kind} can be used from another namespace`,
    fix,
    { field: "namespace" },
  );
}

function denial(cluster: EnvironmentModel, { target }: Reference, from: ClusterObject): Fault | undefined {
  const parts = partsOf(target);
  if (parts.namespace === from.namespace) return undefined;
  const denied = (message: string, fix: string, assumed = false): Fault => ({
    rule: "reference-denied",
    message,
    fix,
    assumed,
  });
  const watched = cluster.installation.watchedNamespaces;
  if (watched.length > 0 && !watched.includes(parts.namespace)) {
    return denied(
      "but the controller does not watch that namespace",
      "Add it to `controller.watchNamespaces`.",
    );
  }
  // Across namespaces kagent asks the Agent of that name, even when the target is a SandboxAgent.
  const spec = cluster.spec(parts.kind === "SandboxAgent" ? subjectOf({ ...parts, kind: "Agent" }) : target);
  if (parts.kind === "SandboxAgent" && !spec) {
    return denied("but a SandboxAgent cannot be called from another namespace", "Move one of the two.");
  }
  if (!spec || !("allowedNamespaces" in spec) || spec.allowedNamespaces.from === "All") return undefined;
  if (spec.allowedNamespaces.from === "Same") {
    const inChart = cluster.objects.get(target)?.provenance !== "manifest";
    const fix =
      inChart && parts.kind === "RemoteMCPServer"
        ? `Define a RemoteMCPServer with the same URL in ${code(from.namespace)}.`
        : `Set its \`allowedNamespaces\` to admit ${code(from.namespace)}.`;
    return denied(`but it has no \`allowedNamespaces\` that admits ${code(from.namespace)}`, fix);
  }
  const labels = namespaceLabels(cluster, from.namespace);
  const unmet = requirementsOf(spec.allowedNamespaces.selector).filter(
    (requirement) => !meets(requirement, labels),
  );
  if (unmet.length === 0) return undefined;
  const certain =
    namespaceObject(cluster, from.namespace) ??
    unmet.some((each) => each.key === NAMESPACE_NAME_LABEL || !isValid(each));
  const message = `but its \`allowedNamespaces\` needs ${describeSelector(unmet)} on Namespace ${code(from.namespace)}`;
  return denied(
    certain ? message : `${message}, which is not in git`,
    "Label the Namespace, or widen the selector.",
    !certain,
  );
}

function keyFault(cluster: EnvironmentModel, { target, key, optional }: Reference): Fault | undefined {
  const keys = cluster.data(target)?.keys;
  if (key === undefined || optional || !keys || keys.includes(key)) return undefined;
  const meant = nearest(key, keys);
  const fix = meant
    ? `Did you mean ${code(meant)}?`
    : keys.length > 0
      ? `Its keys are ${codeList(keys)}.`
      : "Add the key under `data`.";
  return { rule: "key-missing", message: `but it has no key ${code(key)}`, fix };
}

/** A target that is there, and cannot be used. */
export function usageFault(
  cluster: EnvironmentModel,
  reference: Reference,
  from: ClusterObject,
): Fault | undefined {
  const fault = reference.role === "server" ? resolveServer(cluster, reference.target).fault : undefined;
  return (
    denial(cluster, reference, from) ??
    keyFault(cluster, reference) ??
    (fault && invalid(`but ${fault.message}`, fault.fix))
  );
}
