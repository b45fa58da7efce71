import type { Client } from "./client.js";

export interface InstalledRepository {
  readonly id: number;
  readonly owner: string;
  readonly repo: string;
}

const PAGE = { per_page: 100 };

/** A page at a time, so that the caller can count calls. `app` is authenticated as the App itself. */
export async function* installationPages(app: Client): AsyncGenerator<number[]> {
  for await (const { data } of app.paginate.iterator(app.rest.apps.listInstallations, PAGE)) {
    yield data.filter((installation) => !installation.suspended_at).map(({ id }) => id);
  }
}

export async function* repositoryPages(client: Client): AsyncGenerator<InstalledRepository[]> {
  for (let page = 1, full = true; full; page += 1) {
    const { repositories } = (await client.rest.apps.listReposAccessibleToInstallation({ ...PAGE, page }))
      .data;
    full = repositories.length === PAGE.per_page;
    yield repositories
      .filter(({ archived }) => !archived)
      .map(({ id, owner, name }) => ({ id, owner: owner.login, repo: name }));
  }
}
