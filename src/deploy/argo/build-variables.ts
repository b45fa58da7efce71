import { textAt } from "../../model/values.js";
import type { Part } from "./part.js";

/** Argo CD knows these only once it has a commit or a cluster, so they stay as they are written. */
const UNKNOWN = /^(ARGOCD_APP_REVISION(_SHORT(_8)?)?|KUBE_VERSION|KUBE_API_VERSIONS)$/;
/** Where Argo CD itself is installed is not in an Application. */
const OWN_NAMESPACE = /^$|argo|gitops/;

/** Fills in `$ARGOCD_APP_NAME` and its like. Any other name becomes empty. */
export function withBuildVariables({ application, source, namespace }: Part, text: string): string {
  const { name, body } = application;
  const variables = new Map([
    ["NAME", OWN_NAMESPACE.test(application.namespace) ? name : `${application.namespace}_${name}`],
    ["NAMESPACE", namespace],
    ["PROJECT_NAME", textAt(body, "spec", "project")],
    ["SOURCE_PATH", textAt(source, "path")],
    ["SOURCE_REPO_URL", textAt(source, "repoURL")],
    ["SOURCE_TARGET_REVISION", textAt(source, "targetRevision")],
  ]);
  return text.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (all, bare?: string, braced?: string) => {
    const variable = bare ?? braced;
    if (variable === undefined) return "$";
    if (UNKNOWN.test(variable)) return all;
    return variables.get(/^ARGOCD_APP_(.*)/.exec(variable)?.[1] ?? "") ?? "";
  });
}
