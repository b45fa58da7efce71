import { namesCredential } from "../../model/secrets.js";
import type { Named } from "./read/cursor.js";
import type { Pod } from "./read/pod.js";

/** An image or a package: code that runs in the cluster. */
export interface Artifact extends Named {
  /** Without its version. */
  readonly identity: string;
  /** An image by digest, or a package by exact version. */
  readonly pinned: boolean;
}

export interface ImageReference {
  readonly registry: string;
  readonly repository: string;
  readonly tag: string;
  readonly digest: string;
}

export function parseImage(image: string): ImageReference {
  const [name = "", digest = ""] = image.split("@");
  const colon = name.lastIndexOf(":");
  const tagged = colon > name.lastIndexOf("/");
  const [first = "", ...rest] = (tagged ? name.slice(0, colon) : name).split("/");
  const hasRegistry = rest.length > 0 && /[.:$]|^localhost$/.test(first);
  const registry = hasRegistry ? first : "docker.io";
  const path = hasRegistry ? rest : [first, ...rest];
  const repository = (registry === "docker.io" && path.length === 1 ? ["library", ...path] : path).join("/");
  return { registry, repository, tag: tagged ? name.slice(colon + 1) : "", digest };
}

export function imageArtifact(image: Named): Artifact {
  const { registry, repository, digest } = parseImage(image.name);
  return {
    ...image,
    identity: `${registry}/${repository}`,
    pinned: /^sha(256:[\da-f]{64}|512:[\da-f]{128})$/.test(digest),
  };
}

const PACKAGE_FLAGS = { npx: ["-p", "--package"], uvx: ["--from", "--with", "-w", "--with-editable"] };
const SOURCE_FLAGS = /^(--registry|--(default-|extra-)?index(-url)?|-i|-f|--find-links|--with-requirements)$/;
const OTHER_VALUE_FLAGS =
  /^(--python|-p|--cache|--cache-dir|--loglevel|--directory|--env-file|--prerelease|-c|--call)$/;

function takesValue(flag: string): boolean {
  const holdsCredential = namesCredential(flag) && !/^--(no|always)-/.test(flag);
  return holdsCredential || SOURCE_FLAGS.test(flag) || OTHER_VALUE_FLAGS.test(flag);
}

function packageArtifact(written: Named): Artifact {
  // `name@npm:other` and `name@git+https://…` are other code under the same name, not a version.
  const [, name, version = ""] =
    /^((?:@[\w.-]+\/)?[\w.-]+(?:\[[\w,-]*\])?)(?:(?:@|==|(?=[<>~]=?))([\w.^~<>=*, +-]*))?$/.exec(
      written.name,
    ) ?? [];
  if (!name)
    return {
      ...written,
      identity: written.name.replace(/[@#][\da-f]{40}$/, ""),
      pinned: /[@#][\da-f]{40}$/.test(written.name),
    };
  const exact = written.name.includes("==") ? /^\d[\w.+-]*$/ : /^v?\d+\.\d+\.\d+[\w.+-]*$/;
  return { ...written, identity: name, pinned: exact.test(version) };
}

/** What `npx` or `uvx` downloads when the pod starts. A flag that names another registry counts as one too. */
export function packagesOf({ command }: Pick<Pod, "command">): Artifact[] {
  const [program, ...args] = command;
  const runner = program?.name.split("/").at(-1);
  if (runner !== "npx" && runner !== "uvx") return [];
  const packages: Artifact[] = [];
  let named = false;
  for (let arg = args.shift(); arg; arg = args.shift()) {
    if (!arg.name.startsWith("-")) return named ? packages : [...packages, packageArtifact(arg)];
    const [flag = "", ...inline] = arg.name.split("=");
    const isPackage = PACKAGE_FLAGS[runner].includes(flag);
    if (!isPackage && !takesValue(flag)) continue;
    const value = inline.length > 0 ? { ...arg, name: inline.join("=") } : args.shift();
    if (value && isPackage) packages.push(packageArtifact(value));
    if (value && SOURCE_FLAGS.test(flag)) packages.push({ ...value, identity: value.name, pinned: true });
    named ||= isPackage && (runner === "npx" || flag === "--from");
  }
  return packages;
}
