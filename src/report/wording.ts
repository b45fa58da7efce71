import { NOT_DEPLOYED } from "../deploy/unreached.js";
import { unique } from "../model/collections.js";
import type { Location } from "../model/location.js";
import { code, codeList, type Prose } from "../model/prose.js";
import type { Change, Finding, Review } from "../model/review.js";
import { nameOf, partsOf, qualifiedName, type Subject } from "../model/subject.js";
import { isAgent } from "./headline.js";

// Phrases that the comment and the terminal share.

export function place({ path, line }: Location): string {
  return `${path}:${line}`;
}

/** Environments tell nothing when the review knows only the one that has no name of its own. */
export function namesEnvironments(review: Review): boolean {
  const entries = [...review.changes, ...review.findings];
  return entries.some(({ environments }) => environments.some((name) => name !== "default"));
}

export function inEnvironments({ environments }: Change | Finding): Prose {
  const deployed = environments.filter((name) => name !== NOT_DEPLOYED);
  if (deployed.length === 0) return environments.length > 0 ? "not deployed" : "";
  return `in ${codeList(deployed)}${deployed.length < environments.length ? ", and where it is not deployed" : ""}`;
}

export function isRemoval({ direction, after }: Change): boolean {
  return direction === "narrower" && after === "removed";
}

/** Who else these changes to one subject reach. */
export function reach(subject: Subject | null, changes: readonly Change[]): Prose {
  const others = unique(changes.flatMap(({ affects }) => affects));
  if (others.length === 0) return "";
  const names = codeList(others.map((other) => relativeName(other, subject)));
  if (changes.every(isRemoval)) return `was used by ${names}`;
  return `${isAgent(subject) ? "also reachable through" : "used by"} ${names}`;
}

export function route({ via, subject }: Change): Prose {
  return via.length > 0 ? `via ${via.map((agent) => code(relativeName(agent, subject))).join(" → ")}` : "";
}

function relativeName(subject: Subject, from: Subject | null): string {
  return from && partsOf(from).namespace === partsOf(subject).namespace
    ? nameOf(subject)
    : qualifiedName(subject);
}
