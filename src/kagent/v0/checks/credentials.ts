import type { Remedy } from "../../../model/causes/checks.js";
import { uniqueBy } from "../../../model/collections.js";
import { formatKeys, type KeyPath } from "../../../model/location.js";
import { credentialsIn, isTypedSecret, namesCredential } from "../../../model/secrets.js";
import type { Setting } from "../read/common.js";
import type { Named } from "../read/cursor.js";
import type { Pod } from "../read/pod.js";
import type { Spec } from "../read/read.js";
import type { Prompt } from "../resolve/prompt.js";
import type { ObjectProblem } from "./object-problem.js";

const type = "credential-in-manifest";

function inSettings(
  place: "header" | "variable",
  settings: readonly Setting[],
  remedy: Remedy,
): ObjectProblem[] {
  return settings
    .filter(
      ({ name, literal = "" }) =>
        (namesCredential(name) && isTypedSecret(literal)) || credentialsIn(literal).length > 0,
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

function inPod({ env, command }: Pod, remedy: Remedy): ObjectProblem[] {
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

function inPrompt(prompt: Prompt | undefined, keys: KeyPath): ObjectProblem[] {
  if (!prompt || prompt.secret || credentialsIn(prompt.text).length === 0) return [];
  return [{ cause: { type, place: "prompt", name: "", remedy: "server" }, key: "the prompt", keys }];
}

function found(spec: Spec, prompt?: Prompt): ObjectProblem[] {
  switch (spec.is) {
    case "remote-server":
      return [...inSettings("header", spec.headers, "valueFrom"), ...inUrl(spec.url)];
    case "hosted-server":
      return inPod(spec.pod, "secretRefs");
    case "model":
      return [...inSettings("header", spec.headers, "apiKeySecret"), ...inUrl(spec.endpoint)];
    case "agent":
      return [
        ...inSettings(
          "header",
          [...spec.servers, ...spec.delegates].flatMap(({ headers }) => headers),
          "valueFrom",
        ),
        ...inPod(spec.pod, "valueFrom"),
        ...spec.skills.items.flatMap(({ source, keys }) => inUrl({ name: source, keys })),
        ...inPrompt(prompt, spec.prompt?.keys ?? []),
      ];
  }
}

export function typedCredentials(spec: Spec, prompt?: Prompt): ObjectProblem[] {
  return uniqueBy(found(spec, prompt), ({ key }) => key);
}
