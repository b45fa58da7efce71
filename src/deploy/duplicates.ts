import { dirname } from "node:path/posix";
import { placeOf, type Manifest } from "../manifests/manifest.js";
import type { Problem } from "../model/problem.js";
import { code } from "../model/prose.js";
import { subjectOf } from "../model/subject.js";

/** `certain` says that both are known to reach one cluster. Files of one folder always do. */
export function duplicateProblem(first: Manifest, second: Manifest, certain = false): Problem {
  const subject = subjectOf(second);
  const clash = certain || dirname(first.origin.path) === dirname(second.origin.path);
  const where = first.origin.path === second.origin.path ? "this file" : code(first.origin.path);
  return {
    rule: clash ? "defined-twice" : "defined-elsewhere-too",
    subject,
    key: "",
    message: `${code(subject)} is also defined by ${where}. ${clash ? "The two" : "If both reach one cluster, they"} overwrite each other.`,
    fix: clash ? "Remove or rename one." : "Remove one, or name their `environments` in the settings.",
    at: placeOf(second),
  };
}
