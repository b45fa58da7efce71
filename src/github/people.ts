import { lazy, memoize } from "../model/collections.js";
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

/** Anyone can review or comment. Past this many people, one list of the collaborators answers for the rest. */
const MOST_LOOK_UPS = 10;

export function peopleOf({ client, owner, repo }: RepositoryApi, onError: (error: unknown) => void): People {
  let failed = false;
  const deny = (error: unknown): undefined => {
    if (statusOf(error) === 404) return;
    failed = true;
    onError(error);
  };
  const collaborators = lazy(async () => {
    const all = await client
      .paginate(client.rest.repos.listCollaborators, { owner, repo, per_page: 100 })
      .catch(deny);
    return new Map(all?.map(({ login, permissions }) => [login, permissions]));
  });
  let lookUps = 0;
  const access = memoize(async (username: string): Promise<{ push: boolean; admin: boolean } | undefined> => {
    if (++lookUps > MOST_LOOK_UPS) return (await collaborators()).get(username);
    // `permission` shows maintain as write, and custom roles as the role that they extend.
    const permission = await client.rest.repos
      .getCollaboratorPermissionLevel({ owner, repo, username })
      .then(({ data }) => data.permission, deny);
    return { push: permission === "write" || permission === "admin", admin: permission === "admin" };
  });
  const membership = memoize((key: string) => {
    const [org = "", slug = "", username = ""] = key.split("/");
    return client.rest.teams
      .getMembershipForUserInOrg({ org, team_slug: slug, username })
      .then(({ data }) => data.state, deny);
  });
  return {
    canWrite: async (login) => (await access(login))?.push === true,
    isAdministrator: async (login) => (await access(login))?.admin === true,
    isNamed: async (login, name) =>
      name.includes("/")
        ? (await membership(`${name.slice(1)}/${login}`)) === "active"
        : name.toLowerCase() === `@${login.toLowerCase()}`,
    failed: () => failed,
  };
}
