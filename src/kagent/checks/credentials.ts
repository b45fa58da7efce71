import type { Remedy } from "../../model/causes/checks.js";
import { flatMap, uniqueBy } from "../../model/collections.js";
import { formatKeys, type KeyPath } from "../../model/location.js";
import { credentialsIn, isTypedSecret, namesCredential } from "../../model/secrets.js";
import type { Setting } from "../v0/read/common.js";
import type { Named } from "../v0/read/cursor.js";
import type { Pod } from "../v0/read/pod.js";
import type { Spec } from "../v0/read/read.js";
import type { Prompt } from "../v0/resolve/prompt.js";
import type { Sandbox } from "../v1/read/harness.js";
import type { V1Spec } from "../v1/read/read.js";
import type { ObjectProblem } from "./object-problem.js";

const type = "credential-in-manifest";

/** Plain words such as `placeholder-for-the-gateway`: a client wants some key, and a gateway adds the real one. */
function isStandIn(value: string): boolean {
  return /^[a-z_ -]+$/i.test(value) && /(^|[_ -])(placeholder|injected)([_ -]|$)/i.test(value);
}

function inSettings(
  place: "header" | "variable",
  settings: readonly Setting[],
  remedy: Remedy,
): ObjectProblem[] {
  return settings
    .filter(
      ({ name, literal = "" }) =>
        (namesCredential(name) && isTypedSecret(literal) && !isStandIn(literal)) ||
        credentialsIn(literal).length > 0,
    )
    .map(({ name, keys }) => ({ cause: { type, place, name, remedy }, key: `${place} \`${name}\``, keys }));
}

function inUrl(url: Named): ObjectProblem[] {
  if (credentialsIn(url.name).length === 0) return [];
  const name = formatKeys(url.keys.filter((key) => typeof key === "string"));
  return [
    { cause: { type, place: "url", name, remedy: "secret" }, key: `the URL in \`${name}\``, keys: url.keys },
  ];
}

function inSources(bundles: readonly { readonly source: string; readonly keys: KeyPath }[]): ObjectProblem[] {
  return flatMap(bundles, ({ source, keys }) => inUrl({ name: source, keys }));
}

function inPod({ env, command }: Sandbox | Pod, remedy: Remedy): ObjectProblem[] {
  const problems = inSettings("variable", env, remedy);
  const last = command.at(-1);
  if (last && credentialsIn(command.map(({ name }) => name).join(" ")).length > 0)
    problems.push({
      cause: { type, place: "command", name: "", remedy },
      key: "the command's arguments",
      keys: last.keys,
    });
  return problems;
}

function inPrompt(prompt: Pick<Prompt, "text" | "secret"> | undefined, keys: KeyPath): ObjectProblem[] {
  if (!prompt || prompt.secret || credentialsIn(prompt.text).length === 0) return [];
  return [{ cause: { type, place: "prompt", name: "", remedy: "server" }, key: "the prompt", keys }];
}

function found(spec: Spec | V1Spec, prompt?: Pick<Prompt, "text" | "secret">): ObjectProblem[] {
  switch (spec.is) {
    case "remote-server":
      return [...inSettings("header", spec.headers, "valueFrom"), ...inUrl(spec.url)];
    case "hosted-server":
      return inPod(spec.pod, "secretRefs");
    case "model":
      return [...inSettings("header", spec.headers, "apiKeySecret"), ...inUrl(spec.endpoint)];
    case "harness":
    case "sandbox-template":
      return inPod(spec, "egressPolicy");
    case "model-provider":
      return inUrl(spec.endpoint);
    case "policy":
      return flatMap(spec.destinations, ({ origin }) => inUrl(origin));
    case "template":
      return [...inSources([...spec.skills, ...spec.plugins]), ...inPrompt(prompt, spec.prompt.keys)];
    case "agent":
      if ("policies" in spec)
        return flatMap([spec.template, spec.harness], (part) =>
          part && "is" in part ? found(part, prompt) : [],
        );
      return [
        ...inSettings(
          "header",
          flatMap([...spec.servers, ...spec.delegates], ({ headers }) => headers),
          "valueFrom",
        ),
        ...inPod(spec.pod, "valueFrom"),
        ...inSources(spec.skills.items),
        ...inPrompt(prompt, spec.prompt?.keys ?? []),
      ];
  }
}

export function typedCredentials(
  spec: Spec | V1Spec,
  prompt?: Pick<Prompt, "text" | "secret">,
): ObjectProblem[] {
  return uniqueBy(found(spec, prompt), ({ key }) => key);
}
