import { found } from "../refusal.js";

// Tests set `manifestCode`, `hook`, `deliveries` and `installation` on the stand-in, and `rules` and `protection` on a repository.

function installationOf(github, { installationId, owner }) {
  return {
    id: installationId,
    account: { login: owner },
    target_type: "Organization",
    html_url: `${github.url}/settings/installations/${installationId}`,
    permissions: github.app.permissions,
    events: github.app.events,
    suspended_at: null,
    ...github.installation,
  };
}

function deliveryOf({ id, name, payload: { repository, pull_request, comment } }) {
  return {
    guid: id,
    event: name,
    status: "OK",
    status_code: 200,
    repository_id: repository?.id ?? null,
    delivered_at: (pull_request ?? comment)?.updated_at ?? repository?.pushed_at,
  };
}

export const setupRoutes = {
  "POST /app-manifests/{code}/conversions": {
    needs: "nothing",
    status: 201,
    handle({ github, params }) {
      found(params.code === github.manifestCode);
      github.manifestCode = undefined;
      return {
        id: github.app.id,
        html_url: `${github.url}/github-apps/${github.app.slug}`,
        pem: github.env.PRIVATE_KEY,
        webhook_secret: github.webhookSecret,
        client_secret: "the-client-secret",
      };
    },
  },
  "GET /app/hook/config": { needs: "app", handle: ({ github }) => found(github.hook) },
  "GET /app/hook/deliveries": {
    needs: "app",
    handle: ({ github }) => github.deliveries ?? github.events.map(deliveryOf).reverse(),
  },
  "GET /repos/{owner}/{repo}/installation": {
    needs: "app",
    handle({ github, params }) {
      const repository = found(github.repositories.get(`${params.owner}/${params.repo}`));
      found(repository.installationId);
      return installationOf(github, repository);
    },
  },
  "GET /repos/{owner}/{repo}/rules/branches/{branch}": {
    needs: "metadata:read",
    handle: ({ repository, params }) => repository.rules?.[params.branch] ?? [],
  },
  "GET /repos/{owner}/{repo}/branches/{branch}": {
    needs: "contents:read",
    handle: ({ repository, params: { branch } }) => ({
      name: branch,
      commit: { sha: found(repository.tip(branch)) },
      protection: repository.protection?.[branch] ?? { enabled: false },
    }),
  },
};
