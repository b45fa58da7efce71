import { isUnderReview, type ClusterObject } from "../../kagent/cluster.js";
import type { Side } from "../../model/location.js";
import type { Place } from "../../model/problem.js";
import { code, type Prose } from "../../model/prose.js";
import type { Change } from "../../model/review.js";
import { partsOf, type Subject } from "../../model/subject.js";
import { NO_TRAITS } from "../capability.js";
import type { Scene } from "../scene.js";
import type { Tool } from "../tools.js";

export const NO_CHANGE_TRAITS = {
  ...NO_TRAITS,
  capability: "",
  firstUse: false,
  used: false,
  sameEndpoint: false,
  wasInvalid: false,
};

/** A change before it is rated. */
export interface Difference extends Pick<
  Change,
  "kind" | "subject" | "item" | "direction" | "summary" | "what" | "before" | "after" | "diff" | "flow"
> {
  readonly via?: readonly Subject[];
  readonly affects?: readonly Subject[];
  readonly at: Place;
  readonly side: Side;
  readonly traits?: Partial<typeof NO_CHANGE_TRAITS>;
  readonly tool?: Tool;
  /** All that an approval of it is bound to, besides its kind, subject and item. */
  readonly content: unknown;
}

/** One environment, before and after. */
export interface Comparison {
  readonly base: Scene;
  readonly head: Scene;
  /** From the base's name to the head's. */
  readonly renames: ReadonlyMap<Subject, Subject>;
  readonly formerNames: ReadonlyMap<Subject, Subject>;
  /** Whether anything on the base already has this use of an outside host, an image or a package. */
  readonly alreadyUsed: (use: string) => boolean;
}

/** One object that is on the head. `before` is missing when it is new. */
export interface Pair {
  readonly before?: ClusterObject;
  readonly after: ClusterObject;
}

export function renamed(renames: Comparison["renames"], subject: string): string {
  return renames.get(subject) ?? subject;
}

/** The base's object for a subject of the head, if it was under review. */
export function formerObject({ base, formerNames }: Comparison, subject: Subject): ClusterObject | undefined {
  const object = base.cluster.objects.get(formerNames.get(subject) ?? subject);
  return isUnderReview(object) ? object : undefined;
}

/** How a sentence names its subject: agents by name, the rest by kind and name. */
export function title(subject: Subject): Prose {
  const { kind, name } = partsOf(subject);
  return kind === "Agent" || !/^\w+$/.test(kind) ? code(name) : `${kind} ${code(name)}`;
}

export function notAnalysed(
  subject: Subject | null,
  item: string,
  why: Prose,
  at: Place,
  content: unknown,
  side: Side = "head",
): Difference {
  const summary = `Not analysed: ${why}`;
  return {
    kind: "not-analysed",
    subject,
    item,
    direction: "neutral",
    summary,
    what: why,
    before: "",
    after: "not analysed",
    at,
    side,
    content,
  };
}
