const NO_COMMIT = "0".repeat(40);

export const activityRoutes = {
  // A commit that came by no push or merge counts as a push of its own, made at the time of the latest.
  "GET /repos/{owner}/{repo}/activity": {
    needs: "contents:read",
    handle({ github, repository, query: { ref } }) {
      const moves = repository.moves.filter((move) => move.ref === ref);
      const tips = [ref, ...moves.map(({ before }) => before)];
      const lines = repository.git("rev-list", "--first-parent", "--parents", "--ignore-missing", ...tips);
      const parents = new Map(lines.split("\n").map((line) => line.split(" ")));
      const activity = [];
      for (let after = repository.tip(ref.slice("refs/heads/".length)); after && after !== NO_COMMIT;) {
        const before = parents.get(after) ?? NO_COMMIT;
        const timestamp = activity.at(-1)?.timestamp ?? repository.pushedAt;
        const { by = "admin", ...move } =
          moves.at(-1)?.after === after
            ? moves.pop()
            : { ref, before, after, timestamp, activity_type: "push" };
        activity.push({ ...move, actor: github.user(by) });
        after = move.before;
      }
      return repository.forgetsActivity ? [] : activity;
    },
  },
};
