import { NOT_DEPLOYED } from "../deploy/unreached.js";
import { unique } from "../model/collections.js";
import { NO_FILE, PRIVATE, type Location } from "../model/location.js";
import { code, codeList, type Prose } from "../model/prose.js";
import type { Change, Review } from "../model/review.js";
import { nameOf, partsOf, qualifiedName, type Subject } from "../model/subject.js";

// Phrases that the comment and the terminal share.

export function isInFile({ path, repository }: Location): boolean {
  return repository === undefined || (repository !== PRIVATE && path !== NO_FILE);
}

/** The file, or the repository where no file of it can be named. */
export function fileOf(location: Location): string {
  const { path, repository } = location;
  if (repository === undefined) return path;
  if (repository === PRIVATE) return "a private repository";
  return isInFile(location) ? `${repository}:${path}` : repository;
}

export function place(location: Location): string {
  return isInFile(location) ? `${fileOf(location)}:${location.line}` : fileOf(location);
}

export function placeInProse(location: Location): Prose {
  return location.repository === PRIVATE ? `in ${place(location)}` : code(place(location));
}

/** What a change is listed under. */
export function titleInProse({ subject, location }: Change): Prose {
  if (subject) return code(qualifiedName(subject));
  return location.repository === PRIVATE ? `In ${fileOf(location)}` : code(fileOf(location));
}

export function waiverOf({ waived }: Change): Prose {
  return waived ? `${code(waived.rule)} is waived until ${waived.until}: ${code(waived.reason)}` : "";
}

export type Where = (entry: Pick<Change, "environments">) => Prose;

/** Names tell nothing when the only environment that deploys anything has no name of its own. */
export function whereIn(review: Review): Where {
  const isNamed = [...review.changes, ...review.findings].some(({ environments }) =>
    environments.some((name) => name !== "default" && name !== NOT_DEPLOYED),
  );
  return ({ environments }) => {
    const deployed = environments.filter((name) => name !== NOT_DEPLOYED);
    if (deployed.length === 0) return environments.length > 0 ? "not deployed" : "";
    if (!isNamed) return "";
    return `in ${codeList(deployed)}${deployed.length < environments.length ? ", and where it is not deployed" : ""}`;
  };
}

export function isAgent(subject: Subject | null): boolean {
  return subject !== null && partsOf(subject).kind.endsWith("Agent");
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

export function relativeName(subject: Subject, from: Subject | null): string {
  return from && partsOf(from).namespace === partsOf(subject).namespace
    ? nameOf(subject)
    : qualifiedName(subject);
}
