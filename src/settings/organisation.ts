import type { Tree } from "../tree/tree.js";

/** A repository other than the one under review, at the tip of its default branch. */
export interface OtherRepository {
  /** `OWNER/NAME` */
  readonly name: string;
  /** Undefined when it cannot be read. */
  readonly tree?: Tree;
  /** Why it cannot. */
  readonly error?: string;
  /** Readers of the report may not be able to read it, so the report neither names nor quotes it. */
  readonly private?: boolean;
}

/** What lies around a repository. With none of it, a repository stands alone. */
export interface Organisation {
  /** The reviewed repository, as `OWNER/NAME`. */
  readonly repository?: string;
  /** The repository that holds `policy.yml`. It may be the reviewed one, and then needs no tree. */
  readonly policy?: OtherRepository;
  /** The repositories that deploy together with it. */
  readonly linked?: readonly OtherRepository[];
}

/** GitHub ignores case. */
export function isSameRepository(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && one.toLowerCase() === other?.toLowerCase();
}

export function holdsPolicy({ repository, policy }: Organisation): boolean {
  return isSameRepository(repository, policy?.name);
}
