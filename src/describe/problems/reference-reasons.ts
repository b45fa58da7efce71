import type { ReferenceReason } from "../../model/causes/references.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { isV1Subject, type partsOf, type Subject } from "../../model/subject.js";
import { describeSelector } from "../network.js";
import { watchedValue, type ProblemText } from "./wording.js";

interface Ends {
  readonly target: Subject;
  readonly from: ReturnType<typeof partsOf>;
  readonly to: ReturnType<typeof partsOf>;
}

const CHOOSE_PORT =
  "Give one port `appProtocol: mcp`, or set the annotation `kagent.dev/mcp-service-port` to a number.";

function didYouMean(name: string): Prose {
  return `Did you mean ${code(name)}?`;
}

function ifElsewhere({ target }: Ends): Prose {
  return `If it is made elsewhere, add ${code(target)} to \`external\` in the settings.`;
}

const REASONS: {
  readonly [Is in ReferenceReason["is"]]: (
    reason: ReferenceReason & { readonly is: Is },
    ends: Ends,
  ) => ProblemText;
} = {
  placeholder: () => ({
    message: "which holds a placeholder whose value is not in the repository",
    fix: "Check that the value names something that exists.",
  }),
  "unknown-kind": ({ kinds, meant }, { to }) => ({
    message: `but kagent knows no kind ${code(to.kind)} here`,
    fix: meant ? didYouMean(meant) : `The kinds are ${codeList(kinds)}.`,
  }),
  "group-without-kind": () => ({
    message: "but an `apiGroup` with no `kind` never resolves",
    fix: "Add the `kind`.",
  }),
  "wrong-group": ({ written, right }) => ({
    message: `but ${code(`apiGroup: ${written}`)} never resolves with that kind`,
    fix: `Leave \`apiGroup\` out, or write ${code(right)}.`,
  }),
  "slash-in-name": ({ shareable }, { to }) => ({
    message: "but kagent takes `namespace/name` for one name, so it never resolves",
    fix: shareable
      ? "Put the namespace in a `namespace` field beside `name`."
      : `A ${to.kind} must be in the same namespace. Copy it there, and give its name alone.`,
  }),
  "not-shareable": ({ kindOmitted }, { to }) => ({
    message: `but ${kindOmitted ? "an omitted `kind` means MCPServer, and " : ""}no ${to.kind} can be used from another namespace`,
    fix: "Only a RemoteMCPServer or an Agent can be shared. Point a RemoteMCPServer at it.",
  }),
  "not-watched": (_reason, { target }) => ({
    message: "but the controller does not watch that namespace",
    fix: `Add it to ${watchedValue(target)}.`,
  }),
  "sandbox-elsewhere": () => ({
    message: "but a SandboxAgent cannot be called from another namespace",
    fix: "Move one of the two.",
  }),
  "not-allowed": ({ chartServer }, { from }) => ({
    message: `but it has no \`allowedNamespaces\` that admits ${code(from.namespace)}`,
    fix: chartServer
      ? `Define a RemoteMCPServer with the same URL in ${code(from.namespace)}.`
      : `Set its \`allowedNamespaces\` to admit ${code(from.namespace)}.`,
  }),
  "not-selected": ({ unmet, certain }, { from, to }) => ({
    message: `but its \`allowedNamespaces\` needs ${describeSelector(unmet)} on Namespace ${code(from.namespace)}${certain ? "" : ", which is not in git"}`,
    fix: `Label the Namespace, or widen the selector.${from.namespace === to.namespace ? " In kagent 1.0 a selector judges the object's own namespace too." : ""}`,
  }),
  "no-key": ({ key, keys, meant }) => ({
    message: `but it has no key ${code(key)}`,
    fix: meant
      ? didYouMean(meant)
      : keys.length > 0
        ? `Its keys are ${codeList(keys)}.`
        : "Add the key under `data`.",
  }),
  "port-not-a-number": ({ written }) => ({
    message: `but its port annotation ${code(written)} is not a number`,
    fix: CHOOSE_PORT,
  }),
  "port-ambiguous": ({ count }) => ({
    message: `but kagent cannot choose among its ${count} ports`,
    fix: CHOOSE_PORT,
  }),
  "port-zero": () => ({
    message: "but its port is 0",
    fix: "Set `deployment.port` to the port that it listens on.",
  }),
  "other-kind": ({ kind, settable }, { to }) => ({
    message: `but ${code(to.name)} is of kind ${kind}`,
    fix: settable ? `Write ${code(`kind: ${kind}`)}.` : "Refer to it as a Secret, or make a ConfigMap.",
  }),
  "other-group": (_reason, { target, to }) =>
    isV1Subject(target)
      ? {
          message: "but that is a `kagent.dev` object, which kagent 1.0 does not read",
          fix: `Move ${code(to.name)} to \`api.kagent.dev/v1alpha3\`.`,
        }
      : {
          message: "but that is an `api.kagent.dev` object, which kagent 0.x does not read",
          fix: `Keep a \`kagent.dev\` copy of ${code(to.name)} until its users have moved to \`api.kagent.dev/v1alpha3\` too.`,
        },
  "unusable-kind": ({ kind }, { to }) => ({
    message: `but ${code(to.name)} is of kind ${kind}, which kagent 1.0 cannot use here`,
    fix:
      to.kind === "RemoteMCPServer"
        ? "Define a RemoteMCPServer with its URL."
        : `Move what is needed of it into ${to.kind} ${code(to.name)}.`,
  }),
  "other-namespace": ({ namespace, shareable }, { to }) => ({
    message: `but that is in namespace ${code(namespace)}`,
    fix: shareable
      ? `Write ${code(`namespace: ${namespace}`)}, and allow it there.`
      : `A ${to.kind} must be in the same namespace. Define it in ${code(to.namespace)}.`,
  }),
  "other-environment": ({ environment }) => ({
    message: `but only environment ${code(environment)} has it`,
    fix: "Deploy it here too.",
  }),
  "generated-name": ({ name }) => ({
    message: `but it is deployed as ${code(name)}`,
    fix: "Kustomize does not carry generated names into kagent objects. Set `options.disableNameSuffixHash`.",
  }),
  "similar-name": ({ name }) => ({ message: "which does not exist", fix: didYouMean(name) }),
  deleted: ({ nearMiss }, ends) => ({
    message: "which this change removes",
    fix: nearMiss
      ? describeReason(nearMiss, ends).fix
      : `Keep it, or take the reference out too. ${ifElsewhere(ends)}`,
  }),
  "secret-not-in-git": (_reason, ends) => ({
    message: "which is not in the repository",
    fix: `Make sure that it exists. ${ifElsewhere(ends)}`,
  }),
  "relied-on": (_reason, ends) => ({
    message: "which is not in the repository, and is already relied on",
    fix: ifElsewhere(ends),
  }),
  unknown: (_reason, ends) => ({
    message: "which is nowhere in the repository",
    fix: `Define it. ${ifElsewhere(ends)}`,
  }),
};

/** The message continues "X uses Y, ". */
export function describeReason(reason: ReferenceReason, ends: Ends): ProblemText {
  const describe = REASONS[reason.is] as (reason: ReferenceReason, ends: Ends) => ProblemText;
  return describe(reason, ends);
}
