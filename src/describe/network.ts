import { TOKEN_EXCHANGE, type Receiver } from "../model/capability.js";
import { NAMESPACE_NAME_LABEL, type EgressPath, type Requirement } from "../model/network.js";
import { code, type Prose } from "../model/prose.js";
import { nameOf } from "../model/subject.js";

/** As kubectl's `--selector` writes it. */
function formatRequirement({ key, operator, values }: Requirement): string {
  if (operator === "In" && values.length === 1) return `${key}=${values.join()}`;
  if (values.length === 0 && /^(Exists|DoesNotExist)$/.test(operator))
    return operator === "Exists" ? key : `!${key}`;
  return `${key} ${operator.toLowerCase()} (${values.join(",")})`;
}

export function describeSelector(requirements: readonly Requirement[]): Prose {
  return code(requirements.map(formatRequirement).sort().join(", "));
}

function describePeer(to: EgressPath["to"]): Prose {
  if (!to) return "any address";
  if ("cidr" in to) return code(to.except.length > 0 ? `${to.cidr} except ${to.except.join(", ")}` : to.cidr);
  const pods = to.pods.length > 0 ? `pods ${describeSelector(to.pods)}` : "all pods";
  const [only, ...others] = to.namespaces;
  if (!only) return `${pods} in any namespace`;
  const named = others.length === 0 && only.key === NAMESPACE_NAME_LABEL && only.operator === "In";
  return `${pods} in ${named ? code(only.values.join(", ")) : `namespaces ${describeSelector(to.namespaces)}`}`;
}

export function describePath({ to, ports }: EgressPath): Prose {
  if (!ports) return describePeer(to);
  const range = ports.first === ports.last ? String(ports.first) : `${ports.first}-${ports.last}`;
  return `${describePeer(to)} on port ${code(`${ports.name || range}/${ports.protocol}`)}`;
}

export function describeReceiver({ id, host, outside, onward }: Receiver): Prose {
  if (!id) return code(host);
  const name = id === TOKEN_EXCHANGE ? "the token exchange" : code(nameOf(id));
  if (onward) return `${name}, and so to ${code(host)}`;
  return outside && name !== code(host) ? `${name} at ${code(host)}` : name;
}
