import { spawnSync } from "node:child_process";
import { join } from "node:path";

const runs = (program, argument) => spawnSync(program, [argument]).status === 0;

/** What some tests need beyond `npm ci`: how to find each, and how to get it. */
export const OPTIONAL = {
  kustomize: {
    isInstalled: () => runs("kustomize", "version"),
    remedy: "put kustomize 5 on PATH: https://kubectl.docs.kubernetes.io/installation/kustomize/",
  },
  helm: {
    isInstalled: () => runs("helm", "version"),
    remedy: "put helm on PATH: https://helm.sh/docs/intro/install/",
  },
  helm3: {
    isInstalled: ({ HELM3_BIN } = process.env) =>
      Boolean(HELM3_BIN) && runs(join(HELM3_BIN, "helm"), "version"),
    remedy: "set HELM3_BIN to a folder that holds helm 3",
  },
  "redis-server": {
    isInstalled: () => runs("redis-server", "--version"),
    remedy: "run `apt-get install redis-server` or `brew install redis`",
  },
  "GitHub's API description": {
    isInstalled: () => Boolean(process.env.GITHUB_OPENAPI),
    remedy: "set GITHUB_OPENAPI to generated/api.github.com.json of the npm package @octokit/openapi",
  },
};
