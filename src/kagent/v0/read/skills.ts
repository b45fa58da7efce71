import { basename } from "node:path/posix";
import type { KeyPath } from "../../../model/location.js";
import { dataSource, type DataSource } from "./common.js";
import { byName, type Cursor, type Named } from "./cursor.js";

/** `name` is the folder that kagent puts it in. */
export interface Skill extends Named {
  readonly source: string;
  readonly pinned: boolean;
  /** Inside a git repository. */
  readonly path?: string;
}

export interface Skills {
  readonly keys: KeyPath;
  /** OCI, then git, then S3, as kagent orders them. */
  readonly items: readonly Skill[];
  readonly verifyOff?: KeyPath;
  readonly secrets: readonly DataSource[];
}

function ociSkill({ name: source, keys }: Named): Skill {
  return {
    name: basename(source.split("@")[0] ?? "").split(":")[0] ?? "",
    keys,
    source,
    pinned: source.includes("@sha256:"),
  };
}

function gitSkill(skill: Cursor): Skill {
  const [url, path, ref] = [
    skill.at("url").text(),
    skill.at("path").text(),
    skill.at("ref").text() || "main",
  ];
  const name =
    skill.at("name").text() || basename(path) || basename(url.split(/[?#]/)[0] ?? "").replace(/\.git$/, "");
  return {
    name,
    keys: skill.keys,
    path,
    source: `${url}${path && `//${path}`}@${ref}`,
    pinned: /^[\da-f]{40}$/i.test(ref),
  };
}

function s3Skill(skill: Cursor): Skill {
  const source = skill.at("uri").text();
  const name = skill.at("name").text() || basename(source).replace(/\.(zip|tgz|tar\.gz)$/i, "");
  return { name, keys: skill.keys, source, pinned: false };
}

export function readSkills(skills: Cursor, namespace: string): Skills {
  if (!skills.present) return { keys: skills.keys, items: [], secrets: [] };
  const secrets = [skills.at("gitAuthSecretRef"), ...skills.at("imagePullSecrets").items(byName)];
  return {
    keys: skills.keys,
    items: [
      ...skills.at("refs").names().map(ociSkill),
      ...skills
        .at("gitRefs")
        .items((skill) => skill.at("url").peek())
        .map(gitSkill),
      ...skills
        .at("s3Refs")
        .items((skill) => skill.at("uri").peek())
        .map(s3Skill),
    ],
    verifyOff: skills.at("insecureSkipVerify").flag(),
    secrets: secrets.flatMap((secret) => dataSource("Secret", namespace, secret.at("name")) ?? []),
  };
}
