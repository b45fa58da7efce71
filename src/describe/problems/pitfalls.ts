import type { PitfallCause } from "../../model/causes/pitfalls.js";
import { formatKeys } from "../../model/location.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { nameOf, partsOf } from "../../model/subject.js";
import type { Wording } from "./wording.js";

const NO_RENDER = "so the chart does not render and nothing is installed or upgraded";

function until(fixedIn: string | undefined): Prose {
  return fixedIn ? `Before kagent ${fixedIn}` : "In this release of kagent";
}

function orUpgrade(step: Prose, fixedIn: string | undefined): Prose {
  return `${step}${fixedIn ? `, or upgrade to ${fixedIn}` : ""}.`;
}

function refusesNull(isHelm: boolean): Prose {
  return isHelm
    ? "That is refused if Helm applies on the server side, as Helm 4 does for a new release."
    : "It is applied on the server side, so the API server refuses it.";
}

export const PITFALL_WORDING: Wording<PitfallCause> = {
  "tool-names-required": ({ server, fixedIn }) => ({
    message: `The entry for ${code(nameOf(server))} has no \`toolNames\`. ${until(fixedIn)}, the Python runtime then crashes at start.`,
    fix: `List \`toolNames\`.${fixedIn ? ` From ${fixedIn}, an entry without it grants every tool.` : ""}`,
  }),
  "python-prompt-variable": ({ variables, fixedIn }) => ({
    message: `${until(fixedIn)}, the Python runtime takes ${variables ? codeList(variables) : "a word in braces"} in the prompt for conversation state, and every turn fails when it is not set.`,
    fix: orUpgrade("Write it as `<name>`", fixedIn),
  }),
  "allowed-headers-ignored": ({ server, fixedIn }) => ({
    message: `${until(fixedIn)}, the Go runtime ignores \`allowedHeaders\`, so ${code(nameOf(server))} gets no such header.`,
    fix: orUpgrade("Set `runtime: python`", fixedIn),
  }),
  "token-propagation-ignored": ({ runtime, fixedIn }) => ({
    message: `${until(fixedIn)}, \`KAGENT_PROPAGATE_TOKEN\` has no effect ${runtime === "go" ? "on the Go runtime, so neither servers nor sub-agents get" : "on calls to sub-agents, so they do not get"} the caller's token.`,
    fix: orUpgrade("Give them a credential of their own in `headersFrom`", fixedIn),
  }),
  "prompt-dropped": ({ provider, fixedIn }) => ({
    message: `${until(fixedIn)}, the Go runtime sends no system prompt to ${code(provider)}, so the model never sees the agent's instructions.`,
    fix: orUpgrade("Set `runtime: python`", fixedIn),
  }),
  "token-not-passed-on": ({ subAgent }, { subject }) => ({
    message: `${code(nameOf(subAgent))} forwards the caller's token, but the token stops at ${code(nameOf(subject ?? ""))}, which does not set \`KAGENT_PROPAGATE_TOKEN\`.`,
    fix: "Set `KAGENT_PROPAGATE_TOKEN` to `true` in `deployment.env`, which also sends the token to this agent's servers. Or give the entry an `Authorization` in `headersFrom`.",
  }),
  "privileged-despite-opt-out": ({ field, fixedIn }) => ({
    message: `${until(fixedIn)}, ${code(field)} makes the container privileged even with \`allowPrivilegeEscalation: false\`, and Kubernetes refuses a Deployment that has both.`,
    fix: orUpgrade(`Remove ${code(field)}`, fixedIn),
  }),
  "selector-label": ({ label, wanted }) => ({
    message: `The label ${code(label)} is part of the Deployment's selector, where it is ${code(wanted)}. Kubernetes refuses a pod template with another value.`,
    fix: "Remove it from `deployment.labels`, or use another key, such as `app.kubernetes.io/name`.",
  }),
  "mount-without-volume": ({ name, meant }) => ({
    message: `${code(name)} in \`volumeMounts\` names no volume, so Kubernetes refuses the Deployment.`,
    fix: meant ? `Did you mean ${code(meant)}?` : "Add it to `deployment.volumes`, or remove the mount.",
  }),
  "pod-security": ({ namespace, level, privilegedBy, missing }) => {
    const faults = [
      ...(privilegedBy ? [`is privileged by ${code(privilegedBy)}`] : []),
      ...(missing.length > 0 ? [`lacks ${codeList(missing)}`] : []),
    ];
    const settings = missing.length > 0 ? "these" : "`allowPrivilegeEscalation: false`";
    const step =
      privilegedBy === "privileged"
        ? `Remove \`privileged\` from \`deployment.securityContext\`${missing.length > 0 ? " and set these there" : ""}`
        : `Set ${settings} in \`deployment.securityContext\``;
    return {
      message: `Namespace ${code(namespace)} enforces the ${code(level)} Pod Security level, and the agent's container ${faults.join(" and ")}. Unless the cluster exempts it, the pod is refused.`,
      fix: `${step}, or move the agent to another namespace.`,
    };
  },
  "duration-invalid": ({ field, value }) => ({
    message: `${code(field)} is ${code(value)}, which is no Go duration. The API server stores it, but the controller cannot decode it, which is likely to stall every object of this kind.`,
    fix: "Give each number one of the units `ms`, `s`, `m` or `h`, as in `90s` or `1m30s`.",
  }),
  "service-port": ({ service, port, ports, isTarget }) => ({
    message: `The URL leads to port ${code(port)}, but Service ${code(nameOf(service))} listens on ${codeList(ports)}.${isTarget ? ` ${code(port)} is its \`targetPort\`.` : ""}`,
    fix: "Put the Service's `port` in the URL.",
  }),
  "service-namespace": ({ service, namespaces }) => ({
    message: `The URL names Service ${code(nameOf(service))} in namespace ${code(partsOf(service).namespace)}, but the repository has it in ${codeList(namespaces)}.`,
    fix: "Put the Service's namespace in the URL.",
  }),
  "service-retired": ({ service }) => ({
    message: `The URL names Service ${code(nameOf(service))}, but this release of the kagent chart no longer installs querydoc.`,
    fix: "Run querydoc yourself, or remove the server.",
  }),
  "tool-service-name": ({ host, service, fixedIn }) => ({
    message: `${until(fixedIn)}, the tool server's Service is ${code(service)} whatever the release is called, while its URL names ${code(host)}, which leads nowhere.`,
    fix: orUpgrade("Name the release `kagent`", fixedIn),
  }),
  "token-expires": ({ header, secret, generator }) => ({
    message: `${code(header)} comes from Secret ${code(nameOf(secret))}, which holds a ${code(generator)} that expires. kagent copies the value once, so calls fail from then on.`,
    fix: "Use a credential that lasts, or let a gateway add the token to each call.",
  }),
  "value-removed": ({ path, removedIn, use }) => ({
    message: `${code(path)} was removed in kagent ${removedIn}, ${NO_RENDER}.`,
    fix: `Delete the key, and use ${code(use)}.`,
  }),
  "own-namespace-left-out": ({ namespace }) => ({
    message: `\`rbac.namespaces\` lacks the chart's own namespace, ${code(namespace)}, ${NO_RENDER}.`,
    fix: `Add ${code(namespace)} to \`rbac.namespaces\`.`,
  }),
  "provider-unknown": ({ name, known, meant }) => ({
    message: `\`providers.default\` is ${code(name)}, which is no entry of \`providers\`, ${NO_RENDER}.`,
    fix: meant ? `Did you mean ${code(meant)}?` : `Add that entry, or choose from ${codeList(known)}.`,
  }),
  "memory-model-missing": ({ agent }) => ({
    message: `${code(`${agent}.memory.enabled`)} is set without \`modelConfigRef\`, ${NO_RENDER}.`,
    fix: `Name an embedding ModelConfig in ${code(`${agent}.memory.modelConfigRef`)}.`,
  }),
  "memory-model-garbled": ({ agent }) => ({
    message: `The chart ignores ${code(`${agent}.memory.modelConfigRef`)} and writes an error's text as the memory's model, so this agent cannot be Accepted with memory on.`,
    fix: `Remove ${code(`${agent}.memory`)}.`,
  }),
  "no-database": () => ({
    message: `No database is configured: \`database.postgres.bundled.enabled\` is false and neither \`url\` nor \`urlFile\` is set, ${NO_RENDER}.`,
    fix: "Set `database.postgres.url` or `database.postgres.urlFile`.",
  }),
  "memory-without-table": () => ({
    message:
      "The agent has `memory`, but the chart's `database.postgres.vectorEnabled` is not true, so the table for memories is never made.",
    fix: "Set `vectorEnabled: true`, with a database that has pgvector. The bundled image has none.",
  }),
  "null-field": ({ keys, isHelm }) => ({
    message: `${code(formatKeys(keys))} is null. ${refusesNull(isHelm)}`,
    fix: "Delete the key, or give it a value.",
  }),
  "chart-null-deployment": ({ isHelm, switchPath, fixedIn }, { subject }) => ({
    message: `This release of the chart renders ${code(nameOf(subject ?? ""))} with a null \`deployment\`. ${refusesNull(isHelm)}`,
    fix: orUpgrade(`Set ${code(switchPath)} to false`, fixedIn),
  }),
  "switch-ignored": ({ written, read, part, isOn }) => ({
    message: `This release of the chart ignores ${code(written)}, so ${code(part)} stays ${isOn ? "on" : "off"}.`,
    fix: `Write it as ${code(read)}.`,
  }),
  "dotted-key": ({ key }) => ({
    message: `${code(key)} is one key to Helm, not a path, so the chart never reads it.`,
    fix: "Nest it, with one key on each level.",
  }),
  "endpoint-outside-config": ({ provider, key }) => ({
    message: `The chart reads ${code(key)} only under the provider's \`config\`, so prompts do not go to this endpoint.`,
    fix: `Move it to ${code(`providers.${provider}.config.${key}`)}.`,
  }),
  "value-not-read": ({ path, fixedIn }) => ({
    message: `${until(fixedIn)}, the chart ignores ${code(path)}.`,
    fix: orUpgrade("Remove it", fixedIn),
  }),
};
