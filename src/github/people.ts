import { memoize } from "../model/collections.js";
import { statusOf, type RepositoryApi } from "./client.js";

/** Looked up afresh for each evaluation. `author_association` is no permission. */
export interface People {
  canWrite(login: string): Promise<boolean>;
  isAdministrator(login: string): Promise<boolean>;
  /** `name` is `@user` or `@org/team`. */
  isNamed(login: string, name: string): Promise<boolean>;
  /** Whether a look-up failed, and so denied. */
  readonly failed: () => boolean;
}

export function peopleOf({ client, owner, repo }: RepositoryApi, onError: (error: unknown) => void): People {
  let failed = false;
  const deny = (error: unknown): undefined => {
    if (statusOf(error) === 404) return;
    failed = true;
    onError(error);
  };
  // `permission` shows maintain as write, and custom roles as the role that they extend.
  const permission = memoize((username: string) =>
    client.rest.repos
      .getCollaboratorPermissionLevel({ owner, repo, username })
      .then(({ data }) => data.permission, deny),
  );
  const membership = memoize((key: string) => {
    const [org = "", slug = "", username = ""] = key.split("/");
    return client.rest.teams
      .getMembershipForUserInOrg({ org, team_slug: slug, username })
      .then(({ data }) => data.state, deny);
  });
  return {
    canWrite: async (login) => ["write", "admin"].includes((await permission(login)) ?? ""),
    isAdministrator: async (login) => (await permission(login)) === "admin",
    isNamed: async (login, name) =>
      name.includes("/")
        ? (await membership(`${name.slice(1)}/${login}`)) === "active"
        : name.toLowerCase() === `@${login.toLowerCase()}`,
    failed: () => failed,
  };
}
