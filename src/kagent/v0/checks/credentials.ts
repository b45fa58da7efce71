import { uniqueBy } from "../../../model/collections.js";
import { formatKeys, type KeyPath } from "../../../model/location.js";
import { code } from "../../../model/prose.js";
import { credentialsIn, isTypedSecret, namesCredential } from "../../../model/secrets.js";
import type { Setting } from "../read/common.js";
import type { Named } from "../read/cursor.js";
import type { Pod } from "../read/pod.js";
import type { Spec } from "../read/read.js";
import type { Prompt } from "../resolve/prompt.js";
import type { ObjectProblem } from "./object-problem.js";

function typedInto(where: string, keys: KeyPath, instead: string): ObjectProblem {
  const message = `A credential is typed into ${where}, where everyone who can read the repository sees it.`;
  return { rule: "credential-in-manifest", key: where, message, fix: `Rotate it, and ${instead}.`, keys };
}

function inSettings(noun: string, settings: readonly Setting[], instead: string): ObjectProblem[] {
  return settings
    .filter(
      ({ name, literal = "" }) =>
        (namesCredential(name) && isTypedSecret(literal)) || credentialsIn(literal).length > 0,
    )
    .map(({ name, keys }) => typedInto(`${noun} ${code(name)}`, keys, instead));
}

function inUrl(url: Named): ObjectProblem[] {
  const where = `the URL in ${code(formatKeys(url.keys.filter((key) => typeof key === "string")))}`;
  return credentialsIn(url.name).length > 0
    ? [typedInto(where, url.keys, "keep the new one in a Secret")]
    : [];
}

function inPod({ env, command }: Pod, instead: string): ObjectProblem[] {
  const inCommand = command[0] && credentialsIn(command.map(({ name }) => name).join(" ")).length > 0;
  return [
    ...inSettings("variable", env, instead),
    ...(inCommand ? [typedInto("the command's arguments", command.at(-1)?.keys ?? [], instead)] : []),
  ];
}

const VALUE_FROM = "use `valueFrom` with a Secret";

function found(spec: Spec, prompt?: Prompt): ObjectProblem[] {
  switch (spec.is) {
    case "remote-server":
      return [...inSettings("header", spec.headers, VALUE_FROM), ...inUrl(spec.url)];
    case "hosted-server":
      return inPod(spec.pod, "list a Secret in `secretRefs`");
    case "model":
      return [...inSettings("header", spec.headers, "use `apiKeySecret`"), ...inUrl(spec.endpoint)];
    case "agent": {
      const inPrompt = prompt && !prompt.secret && credentialsIn(prompt.text).length > 0;
      return [
        ...inSettings(
          "header",
          [...spec.servers, ...spec.delegates].flatMap(({ headers }) => headers),
          VALUE_FROM,
        ),
        ...inPod(spec.pod, VALUE_FROM),
        ...spec.skills.items.flatMap(({ source, keys }) => inUrl({ name: source, keys })),
        ...(inPrompt
          ? [
              typedInto(
                "the prompt",
                spec.prompt?.keys ?? [],
                "give it to the tool's server, as the model can repeat its prompt",
              ),
            ]
          : []),
      ];
    }
  }
}

export function typedCredentials(spec: Spec, prompt?: Prompt): ObjectProblem[] {
  return uniqueBy(found(spec, prompt), ({ key }) => key);
}
