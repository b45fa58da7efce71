import type { CheckCause, Remedy, ServerField } from "../../model/causes/checks.js";
import type { Problem } from "../../model/problem.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { isV1Subject, nameOf } from "../../model/subject.js";
import { PITFALL_WORDING } from "./pitfalls.js";
import { describeTemplateFailure } from "./template.js";
import { watchedValue, type Wording } from "./wording.js";

const PLACES = {
  header: "header",
  variable: "variable",
  url: "the URL in",
  command: "the command's arguments",
  prompt: "the prompt",
};

const REMEDIES: Record<Remedy, Prose> = {
  valueFrom: "use `valueFrom` with a Secret",
  secretRefs: "list a Secret in `secretRefs`",
  apiKeySecret: "use `apiKeySecret`",
  secret: "keep the new one in a Secret",
  server: "give it to the tool's server, as the model can repeat its prompt",
  egressPolicy:
    "have an EgressPolicy's `authentication` add it from a Secret, as the sandbox's shell can read its variables",
};

const SERVER_FIXES: Record<ServerField, Prose> = {
  transportType: "Set it to `stdio` or `http`.",
  "httpTransport.targetPort": "Set it to `deployment.port`.",
  "deployment.image": "Set it, or make `cmd` `npx` or `uvx`.",
};

const KEYLESS = {
  "at-start": "The Go runtime exits at start without a key, even if the endpoint needs none.",
  "at-first-request":
    "The Python runtime's OpenAI client is likely to fail without a key, even if the endpoint needs none.",
  "to-deploy": "kagent then writes a Deployment that is likely to be refused.",
};

function named({ subject }: Problem): Prose {
  return code(nameOf(subject ?? ""));
}

function callers(isToken: boolean): Prose {
  return isToken ? "the caller's token" : "the caller's value";
}

export const CHECK_WORDING: Wording<CheckCause> = {
  ...PITFALL_WORDING,
  "duplicate-key": ({ key }) => ({
    message: `${code(key)} is written twice. kubectl silently takes the last, and so does this review.`,
    fix: "Join the two into one.",
  }),
  "not-utf8": (_cause, problem) => ({
    message: `The file of ${named(problem)} has bytes that are not UTF-8. kubectl turns each into a replacement character.`,
    fix: "Save it as UTF-8.",
  }),
  "obsolete-api-version": ({ kind }, problem) => ({
    message: `${named(problem)} is a v1alpha1 ${kind}. The API server takes it, but nothing converts it, so ${kind === "Agent" ? "its prompt, model and tools" : "its API key"} will be dropped.`,
    fix: "Rewrite it for `kagent.dev/v1alpha2`.",
  }),
  "credential-in-manifest": ({ place, name, remedy }) => ({
    message: `A credential is typed into ${PLACES[place]}${place === "command" || place === "prompt" ? "" : ` ${code(name)}`}, where everyone who can read the repository sees it.`,
    fix: `Rotate it, and ${REMEDIES[remedy]}.`,
  }),
  "header-shadowed": ({ header, target, own, isToken, both }) => ({
    message: `The fixed ${code(header)} in ${own ? "" : "the server's "}\`headersFrom\` ${both ? `is sent to ${code(nameOf(target))} as well as ${callers(isToken)}, and the server picks one` : `replaces ${callers(isToken)} on calls to ${code(nameOf(target))}, so every user acts as the same identity`}.`,
    fix: "Remove one of the two.",
  }),
  "header-not-relayed": ({ name }) => ({
    message: `${code(name)} in \`allowedHeaders\` never arrives through kagent's UI or API: the controller relays only \`Authorization\` and \`X-User-Id\`.`,
    fix: "Call the agent's Service directly, or send the header with `headersFrom`.",
  }),
  "name-collision": ({ kind }, problem) => ({
    message: `${kind} ${named(problem)} has the agent's name${kind === "Secret" ? ". kagent writes the agent's configuration over it, and its data is lost" : ", so the two fight over one Deployment and Service"}.`,
    fix: "Rename one of the two.",
  }),
  "sync-wave-misplaced": () => ({
    message:
      "`argocd.argoproj.io/sync-wave` under `deployment.annotations` lands on the pod, where Argo CD never looks, so it orders nothing.",
    fix: "Move it to the Agent's `metadata.annotations`.",
  }),
  "namespace-not-watched": ({ namespace }, problem) => ({
    message: `${named(problem)} is in namespace ${code(namespace)}, which kagent's controller does not watch, so nothing will come of it.`,
    fix: `Add the namespace to ${watchedValue(problem.subject)}.`,
  }),
  "prompt-template": ({ failure }, problem) => ({
    message: `The prompt template of ${named(problem)} fails${failure ? `: ${describeTemplateFailure(failure)}` : ""}.`,
    fix: "Fix the directive, or the data source that it needs.",
  }),
  "prompt-variable": ({ variables }) => ({
    message: `The Go runtime takes ${variables ? codeList(variables) : "a word in braces"} in the prompt for conversation state, and every turn fails when it is not set.`,
    fix: "Write it as `<name>`, or as `{name?}` if it may be empty.",
  }),
  "template-not-expanded": (_cause, { subject }) => ({
    message: `The prompt has template directives but no ${code(isV1Subject(subject) ? "promptTemplate" : "promptTemplate.dataSources")}, so the model gets them as text.`,
    fix: isV1Subject(subject)
      ? "Add `promptTemplate`, even as `{}`."
      : "Add a data source: kagent expands a template only when it has one.",
  }),
  "name-unusable": (_cause, problem) => ({
    message: `${named(problem)} becomes the name of a Service, which the API server will refuse, so nothing can reach it.`,
    fix: "Start it with a letter, use no dot, and keep it to 63 characters.",
  }),
  "agent-without-image": (_cause, problem) => ({
    message: `${named(problem)} is BYO and has no image.`,
    fix: "Set `byo.deployment.image`.",
  }),
  "agent-without-prompt": ({ norModel }, problem) => ({
    message: norModel
      ? `${named(problem)} has neither a prompt nor a model. Unless it is applied over an agent that exists, kagent will not accept it.`
      : `${named(problem)} has no prompt.`,
    fix: "Set `systemMessage` or `systemMessageFrom`.",
  }),
  "container-name": ({ name }) => ({
    message: `The pod would have two containers named ${code(name)}.`,
    fix: "Rename the extra container.",
  }),
  "skill-folder-shared": ({ name }) => ({
    message: `Two skills would share the folder ${code(name)}.`,
    fix: "Give one a `name` of its own.",
  }),
  "skill-folder-invalid": ({ name }) => ({
    message: `${code(name)} cannot be a skill's folder.`,
    fix: "Give it a `name` of letters, digits, `.`, `_` and `-`.",
  }),
  "skill-path-escapes": ({ name }) => ({
    message: `The \`path\` of skill ${code(name)} leaves its repository.`,
    fix: "Make it relative to the repository's root.",
  }),
  "model-without-block": ({ model, block }) => ({
    message: `ModelConfig ${code(nameOf(model))} has no ${code(block)} block, which its provider needs.`,
    fix: "Add the block.",
  }),
  "model-needs-go": ({ model }) => ({
    message: `ModelConfig ${code(nameOf(model))} uses Foundry, which the Python runtime lacks.`,
    fix: "Set `runtime: go`.",
  }),
  "model-without-key": ({ model, fails }) => ({
    message: `ModelConfig ${code(nameOf(model))} has no \`apiKeySecret\`. ${KEYLESS[fails]}`,
    fix: "Give the model a key in a Secret; a made-up one will do for an open endpoint.",
  }),
  "model-not-set": ({ promised }, problem) => ({
    message: `${named(problem)} has no \`modelConfig\`. kagent's documentation promises ${code(promised)}, but its controller appears not to apply that default.`,
    fix: `Write ${code(`modelConfig: ${promised}`)}.`,
  }),
  "server-incomplete": ({ field }, problem) => ({
    message: `MCPServer ${named(problem)} has no ${code(field)}, so kmcp will not run it.`,
    fix: SERVER_FIXES[field],
  }),
  "ignored-by-runtime": ({ field, runtime, isDefault }) => ({
    message: `The ${runtime === "go" ? "Go" : "Python"} runtime${isDefault ? ", the default here," : ""} ignores ${code(field)}${field === "executeCodeBlocks" ? ", though the container still becomes privileged" : ""}.`,
    fix: `Remove it, or set ${code(runtime === "go" ? "runtime: python" : "runtime: go")}.`,
  }),
  "runtime-not-set": ({ runtime }, problem) => ({
    message: `${named(problem)} has no \`runtime\`. The default was Python until kagent 0.9 and is Go from 0.10; this review takes it for ${code(runtime)}.`,
    fix: "Write the runtime that you mean.",
  }),
  "tool-pattern": ({ name }, { subject }) => ({
    message: `${code(name)} in ${code(isV1Subject(subject) ? "tools" : "toolNames")} is taken literally, and matches no tool.`,
    fix: "List each tool by its name.",
  }),
  "tool-not-served": ({ server, name, meant, disabled, bySavedList }) => ({
    message: `${code(nameOf(server))} serves no tool ${code(name)}${bySavedList ? ", by its saved list" : ""}. kagent accepts the agent, and it silently lacks the tool.`,
    fix: disabled
      ? "The tool server's settings leave it out. Enable it there, or take it off the list."
      : meant
        ? `Did you mean ${code(meant)}?`
        : bySavedList
          ? "Check the name, or refresh the list with `kagent-review tools import`."
          : "Check the name against the server's list.",
  }),
  "tool-name-clash": ({ name, wholeServer, runtime }) => ({
    message: `${code(wholeServer ? `all tools of ${name}` : name)} reaches the agent twice. ${runtime === "kagent" ? "Every turn then probably fails." : runtime === "go" ? "On the Go runtime every turn then fails." : "On the Python runtime the later one runs, and the model's provider may refuse the request."}`,
    fix: "List it in one entry only.",
  }),
  "gateway-bypassed": ({ name }) => ({
    message: `MCPServer ${code(name)} is labelled \`kagent.dev/discovery=disabled\`, which is meant for servers behind a gateway. A direct reference goes around the gateway and its policy.`,
    fix: "Refer to the RemoteMCPServer that points at the gateway.",
  }),
  "chart-version-assumed": ({ written, reviewedAs }) => ({
    message: `The kagent chart's version is ${written ? `${code(written)}, which is not one release that we know` : "not set"}. It is reviewed as ${code(reviewedAs)}.`,
    fix: "Pin the chart, and keep kagent-review up to date.",
  }),
  "extra-object-template": () => ({
    message: "An item of the chart's `extraObjects` is a template that only the chart itself can render.",
    fix: "Keep the object as a plain manifest.",
  }),
};
