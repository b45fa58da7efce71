const NO_COMMIT = "0".repeat(40);

export const activityRoutes = {
  // Each commit counts as a push of its own, made at the time of the latest.
  "GET /repos/{owner}/{repo}/activity": {
    needs: "contents:read",
    handle: ({ repository, query: { ref } }) =>
      repository
        .git("rev-list", "--first-parent", "--parents", "--ignore-missing", ref)
        .split("\n")
        .filter(Boolean)
        .map((line) => line.split(" "))
        .map(([after, before = NO_COMMIT]) => ({ ref, before, after, timestamp: repository.pushedAt })),
  },
};
