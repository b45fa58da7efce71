import { found } from "../refusal.js";

export const contentRoutes = {
  "GET /repos/{owner}/{repo}/contents/{path}": {
    needs: "contents:read",
    handle({ repository, params: { path } }) {
      const branch = repository.toJSON().default_branch;
      found(repository.git("ls-tree", branch, "--", path));
      const content = Buffer.from(repository.git("show", `${branch}:${path}`)).toString("base64");
      return { type: "file", encoding: "base64", content };
    },
  },
};
