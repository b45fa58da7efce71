import type { CompileCause, Counted, Refused } from "../../model/causes/compile.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { nameOf, partsOf } from "../../model/subject.js";
import { kindAndName } from "../dependency.js";
import type { ProblemText, Wording } from "./wording.js";

const OR_KAGENT = "or use a Harness with the `kagent` runtime.";

/** The message continues "The runtime ". */
const REFUSALS: Record<Refused, (name: Prose, detail: Prose) => ProblemText> = {
  "second-binding": (name) => ({
    message: `takes one binding for each server, and ${name} is bound twice`,
    fix: `Join the two and keep \`requireApproval\` if either has it, ${OR_KAGENT}`,
  }),
  sse: (name) => ({
    message: `cannot call ${name}, which has \`protocol: SSE\``,
    fix: `Serve it over \`STREAMABLE_HTTP\`, ${OR_KAGENT}`,
  }),
  "server-passthrough": (name) => ({
    message: `does not support \`tokenPassthrough\`, which server ${name} sets`,
    fix: `Bind a server that has a credential of its own, ${OR_KAGENT}`,
  }),
  "output-schema": (name) => ({ message: `does not support ${name}`, fix: `Remove it, ${OR_KAGENT}` }),
  "sub-agent-extras": (name) => ({
    message: `takes no sub-agent that has tools, skills or plugins, as ${name} has`,
    fix: `Move them to the root template, ${OR_KAGENT}`,
  }),
  "sub-agent-model": (name) => ({
    message: `needs sub-agent ${name} to have the root template's provider and credential`,
    fix: `Give both the same ModelConfig, ${OR_KAGENT}`,
  }),
  variable: (name) => ({ message: `keeps the variable ${name} for itself`, fix: "Remove it from `env`." }),
  provider: (name, provider) => ({
    message: `cannot use provider ${provider}, which ModelConfig ${name} has`,
    fix: "`claude` takes Anthropic and Bedrock, and `codex` takes OpenAI and Bedrock. Change the model or the Harness.",
  }),
  "model-field": (name, field) => ({
    message: `does not support ${field}, which ModelConfig ${name} sets`,
    fix: `Use a ModelConfig without it, ${OR_KAGENT}`,
  }),
  "api-format": (name) => ({
    message: `needs \`openAI.apiFormat: responses\`, which ModelConfig ${name} lacks`,
    fix: "Set it. The default is `chatCompletions`.",
  }),
  "bedrock-model": (name) => ({
    message: `takes only \`gpt-*\` models from Bedrock, and ModelConfig ${name} names another`,
    fix: `Choose one of those, ${OR_KAGENT}`,
  }),
};

const COUNTED: Record<Counted, Prose> = {
  variables: "variables, kagent's own included",
  images: "different skill and plugin images",
  origins: "origins",
};

export const COMPILE_WORDING: Wording<CompileCause> = {
  "harness-incompatible": ({ runtime, refused, name, detail = "" }) => {
    const { message, fix } = REFUSALS[refused](code(name), code(detail));
    return { message: `The ${code(runtime)} runtime ${message}.`, fix };
  },
  "past-sandbox-limit": ({ counted, found, most }) => ({
    message: `A sandbox takes at most ${most} ${COUNTED[counted]}, and this one would have ${found} or more.`,
    fix: "Remove those that it does not need.",
  }),
  "template-without-model": (_cause, { subject }) => ({
    message: `${code(nameOf(subject ?? ""))} has no \`modelConfig\`, and kagent 1.0 has no default model.`,
    fix: "Name one, as in `modelConfig: {name: default-model-config}`. Only `byo` needs none.",
  }),
  "provider-unsupported": ({ model, provider }) => ({
    message: `ModelConfig ${code(nameOf(model))} has provider ${code(provider)}, which no runtime of kagent 1.0 can use.`,
    fix: "Use another provider, or reach this one through an OpenAI-compatible gateway.",
  }),
  "bedrock-without-token": ({ model, key }) => ({
    message: `The Secret of ModelConfig ${code(nameOf(model))} has no key ${code(key)}. kagent 1.0 cannot use IAM keys for Bedrock.`,
    fix: "Put a Bedrock API key under that key.",
  }),
  "binding-not-enforced": ({ runtime, server, listed, gateIgnored }) => {
    const fields = [...(listed ? ["`tools`"] : []), ...(gateIgnored ? ["`requireApproval`"] : [])].join(
      " and ",
    );
    const cause = fields
      ? `The ${code(runtime)} runtime ${runtime === "byo" ? "leaves it to the image to obey" : "ignores"} ${fields}`
      : `The ${code(runtime)} runtime enforces no list of tools`;
    return {
      message: `${cause}, so the agent gets every tool of ${code(nameOf(server))}${gateIgnored ? ", unasked" : ""}.`,
      fix: `Bind a server that offers only what the agent needs, ${OR_KAGENT}`,
    };
  },
  "server-field-ignored": ({ runtime, field }, { subject }) => ({
    message: `The ${code(runtime)} runtime appears to ignore ${code(field)} of ${code(nameOf(subject ?? ""))}.`,
    fix: `Make sure that the agent works without it, ${OR_KAGENT}`,
  }),
  "variable-not-read": ({ name }) => ({
    message: `kagent 1.0 appears not to read ${code(name)}, so it forwards no token.`,
    fix: "Remove it, and set `tokenPassthrough` on each server that needs the caller's token.",
  }),
  "sub-agent-nested": ({ parent, child }) => ({
    message: `Sub-agent ${code(nameOf(parent))} has a sub-agent of its own, ${code(nameOf(child))}, and kagent 1.0 allows one level.`,
    fix: "Bind both from the root template.",
  }),
  "sub-agent-repeated": ({ name, repeats }) => ({
    message:
      repeats === "name"
        ? `Two sub-agents are named ${code(name)}.`
        : `AgentTemplate ${code(name)} is bound as a sub-agent twice.`,
    fix: repeats === "name" ? "Rename one of the two." : "Remove one of the two.",
  }),
  "credential-clash": ({ host, header, between: [first, second] }, { rejectsAgent }) => {
    const both = `${kindAndName(first)} and ${kindAndName(second)}`;
    const clash =
      header === undefined
        ? `${both} share ${code(host)}, and only one of them passes the caller's token through.`
        : `${both} give ${code(host)} different credentials in ${code(header)}.`;
    const outcome =
      partsOf(second).kind === "EgressPolicy"
        ? " The Agent stays Ready, and the policy's credential is not used."
        : rejectsAgent
          ? ""
          : " kagent may refuse the agent.";
    return {
      message: clash + outcome,
      fix: "Give both the same credential, or give each a host name of its own.",
    };
  },
  "shell-reaches-server": ({ servers, removable }, { subject }) => ({
    message: `The shell of ${code(nameOf(subject ?? ""))} may call ${codeList(servers.map(nameOf))} directly, past \`tools\` and \`requireApproval\`: the gateway allows a server's whole origin, and adds its credential.`,
    fix: `Bind a server that offers only what the agent needs${removable ? ", or set the chart's `config.runtimeDefaults.builtinTools.disableBash`" : ""}.`,
  }),
};
