import { found } from "../refusal.js";

const PERMISSION_BY_ROLE = { maintain: "write", triage: "read" };

export const peopleRoutes = {
  "GET /repos/{owner}/{repo}": { needs: "metadata:read", handle: ({ repository }) => repository },
  "GET /orgs/{org}/teams/{team_slug}/memberships/{username}": {
    needs: "token",
    handle: ({ github, params }) => ({
      state: found(github.memberships.get(Object.values(params).join("/"))),
    }),
  },
  "GET /repos/{owner}/{repo}/collaborators": {
    needs: "metadata:read",
    handle: ({ github, repository }) =>
      [...repository.roles].map(([login, role]) => ({
        ...github.user(login),
        role_name: role,
        permissions: {
          pull: true,
          push: ["write", "maintain", "admin"].includes(role),
          admin: role === "admin",
        },
      })),
  },
  "GET /repos/{owner}/{repo}/collaborators/{username}/permission": {
    needs: "metadata:read",
    handle({ github, repository, params: { username } }) {
      const role = repository.roles.get(username) ?? "none";
      return { permission: PERMISSION_BY_ROLE[role] ?? role, role_name: role, user: github.user(username) };
    },
  },
};
