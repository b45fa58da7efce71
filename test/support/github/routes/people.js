const PERMISSION_BY_ROLE = { maintain: "write", triage: "read" };

export const peopleRoutes = {
  "GET /repos/{owner}/{repo}/collaborators/{username}/permission": {
    needs: "metadata:read",
    handle({ github, repository, params: { username } }) {
      const role = repository.roles.get(username) ?? "none";
      return { permission: PERMISSION_BY_ROLE[role] ?? role, role_name: role, user: github.user(username) };
    },
  },
};
