import { statusOf, type RepositoryApi } from "./client.js";

export async function canWrite({ client, owner, repo }: RepositoryApi, username: string): Promise<boolean> {
  try {
    const { data } = await client.rest.repos.getCollaboratorPermissionLevel({ owner, repo, username });
    // `permission` shows maintain as write, and custom roles as the role that they extend.
    return data.permission === "write" || data.permission === "admin";
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}
