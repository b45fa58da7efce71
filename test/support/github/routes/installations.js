const installed = (github) =>
  [...github.repositories.values()].filter(({ installationId }) => installationId !== null);

export const installationRoutes = {
  "GET /app/installations": {
    needs: "app",
    handle: ({ github }) =>
      [...new Set(installed(github).map(({ installationId }) => installationId))].map((id) => ({
        id,
        permissions: github.app.permissions,
        events: github.app.events,
        account: { login: "acme" },
      })),
  },
  "GET /user/repos": { needs: "token", handle: ({ github }) => installed(github) },
  "GET /installation/repositories": {
    needs: "token",
    listedAs: "repositories",
    handle: ({ github, grant }) =>
      installed(github)
        .filter(({ installationId }) => installationId === grant.installationId)
        .map((repository) => ({
          toJSON: () => ({
            ...repository.toJSON(),
            open_issues_count: [...repository.pulls.values()].filter(({ state }) => state === "open").length,
          }),
        })),
  },
};
