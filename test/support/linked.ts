import { newCache } from "../../src/review/cache.js";
import { review } from "../../src/review/review.js";
import { agent, model, NOW, object, remote, secret, tools, tree } from "./manifests.js";

export const server = (name, spec = {}) =>
  remote(`mcp/${name}`, { url: `http://${name}.mcp.svc/mcp`, allowedNamespaces: { from: "All" }, ...spec });
export const shared = (name, names = ["get_contact"], more = {}) =>
  tools(name, names, { namespace: "mcp", ...more });
export const user = (id, ...entries) => agent(id, { tools: entries });
export const basics = (namespace) => [
  model(`${namespace}/llm`, { provider: "OpenAI", openAI: { baseUrl: "http://llm.llm.svc/v1" } }),
  secret(`${namespace}/llm-key`),
];

/** A Flux source and the Kustomization that deploys a folder of it. */
export const tenant = (name, url, spec = {}) => [
  object("source.toolkit.fluxcd.io/v1", "GitRepository", `flux-system/${name}`, { spec: { url } }),
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", `flux-system/${name}`, {
    spec: { path: "./agents", prune: true, sourceRef: { kind: "GitRepository", name }, ...spec },
  }),
];

export const application = (name, spec) =>
  object("argoproj.io/v1alpha1", "Application", `argocd/${name}`, { spec });

/** `others` are files by repository. Names are under `acme/`. */
export const linksTo = (others, hidden = []) =>
  Object.entries(others).map(([name, files]) => ({
    name: `acme/${name}`,
    ...(files ? { tree: tree(files) } : { error: "Not found" }),
    private: hidden.includes(name),
  }));

const { rendered } = newCache();

export const together = (name, base, head, others, hidden?) =>
  review({
    repository: `acme/${name}`,
    linked: linksTo(others, hidden),
    base: tree(base),
    head: tree({ ...base, ...head }),
    now: NOW,
    cache: { ...newCache(), rendered },
  });
