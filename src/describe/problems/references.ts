import type { Purpose, ReferenceCause } from "../../model/causes/references.js";
import { code, type Prose } from "../../model/prose.js";
import { nameOf, partsOf, qualifiedName, type Subject } from "../../model/subject.js";
import { describeReason } from "./reference-reasons.js";
import type { Wording } from "./wording.js";

const VERBS: Record<Purpose, string> = {
  header: "takes a header from",
  variable: "takes a variable from",
  volume: "mounts",
  ca: "takes its CA from",
  "api-key": "takes its API key from",
  endpoint: "takes its endpoint from",
  model: "uses",
  server: "takes tools from",
  "sub-agent": "delegates to",
  prompt: "takes its prompt from",
  fragments: "takes prompt fragments from",
  skills: "fetches skills with",
  template: "is made from",
  harness: "runs on",
  policy: "selects",
  "worker-pool": "runs its sandboxes on",
  "output-schema": "takes its output schema from",
};

const EFFECTS = {
  assumed: " That rests on an assumption about the cluster, which the repository does not confirm.",
  "pod-fails": " A new pod will not start.",
  "policy-skipped": " It stays Ready, without that policy's origins and credentials.",
  rejected: " kagent will not accept it.",
};

function chain(path: readonly Subject[]): Prose {
  return path.map((agent) => code(nameOf(agent))).join(" → ");
}

export const REFERENCE_WORDING: Wording<ReferenceCause> = {
  reference: ({ target, purpose, reason, effect }, { subject }) => {
    const [from, to] = [partsOf(subject ?? ""), partsOf(target)];
    const { message, fix } = describeReason(reason, { target, from, to });
    const named = /^\w+$/.test(to.kind)
      ? `${to.kind} ${code(to.namespace === from.namespace ? to.name : qualifiedName(target))}`
      : code(to.name);
    return {
      message: `${code(from.name)} ${VERBS[purpose]} ${named}, ${message}.${effect ? EFFECTS[effect] : ""}`,
      fix,
    };
  },
  "delegation-cycle": ({ path }, { subject }) => ({
    message: `${code(nameOf(subject ?? ""))} delegates in a loop: ${chain(path)}.`,
    fix: "Remove one of these sub-agents.",
  }),
  "delegation-too-deep": ({ path, hops, most }, { subject }) => ({
    message: `${code(nameOf(subject ?? ""))} delegates ${hops} levels deep, and ${most} is the most: ${chain(path)}.`,
    fix: "Shorten the chain.",
  }),
};
