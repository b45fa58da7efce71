import { statusOf, type RepositoryApi } from "./client.js";

/** A label that the repository lacks is a 403, unless the token may write issues. */
export async function addLabel(
  { client, owner, repo }: RepositoryApi,
  number: number,
  name: string,
): Promise<void> {
  await client.rest.issues.addLabels({ owner, repo, issue_number: number, labels: [name] });
}

export async function removeLabel(
  { client, owner, repo }: RepositoryApi,
  number: number,
  name: string,
): Promise<void> {
  try {
    await client.rest.issues.removeLabel({ owner, repo, issue_number: number, name });
  } catch (error) {
    if (statusOf(error) !== 404) throw error;
  }
}
