import { mintToken } from "../auth.js";
import { demand } from "../refusal.js";

export const appRoutes = {
  "GET /app": {
    needs: "app",
    handle: ({ github: { app } }) => ({
      id: app.id,
      slug: app.slug,
      permissions: app.permissions,
      events: app.events,
    }),
  },
  "GET /apps/{app_slug}": {
    needs: "token",
    handle: ({ github, params: { app_slug: slug } }) => ({
      id: slug === github.app.slug ? github.app.id : github.user(`${slug}[bot]`).id,
    }),
  },
  "POST /app/installations/{installation_id}/access_tokens": {
    needs: "app",
    status: 201,
    handle({ github, params, body = {} }) {
      const own = [...github.repositories.values()].filter(
        (each) => each.installationId === Number(params.installation_id),
      );
      demand(
        (body.repository_ids ?? []).every((id) => own.some((each) => each.id === id)),
        "a repository is not accessible to the installation",
      );
      const token = mintToken(github, Number(params.installation_id), body);
      const { permissions } = github.tokens.get(token);
      return { token, permissions, expires_at: new Date(Date.now() + 3_600_000).toISOString() };
    },
  },
};
