export const refRoutes = {
  "GET /repos/{owner}/{repo}/git/matching-refs/{ref}": {
    needs: "contents:read",
    handle: ({ repository, params }) =>
      repository
        .refs()
        .filter(([ref]) => ref.startsWith(`refs/${params.ref}`))
        .map(([ref, sha]) => ({ ref, object: { type: "commit", sha } })),
  },
};
