import { stringify } from "yaml";

// Each takes `url` and `address` of the test's listener, and `outside` and `climb`, the absolute and the
// relative path of the test's folder beside the repository.

const TARGET = { group: "kagent.dev", version: "v1alpha2", kind: "Agent", name: "desk" };
const builtin = (kind, rest) => ({ apiVersion: "builtin", kind, metadata: { name: "way-out" }, ...rest });
const generated = (field) => ({
  [`${field} files`]: (path) => ({ [field]: [{ name: "extra", files: [path] }] }),
  [`${field} files with a key`]: (path) => ({ [field]: [{ name: "extra", files: [`key=${path}`] }] }),
  [`${field} envs`]: (path) => ({ [field]: [{ name: "extra", envs: [path] }] }),
  [`${field} env`]: (path) => ({ [field]: [{ name: "extra", env: path }] }),
});
const listed = (...fields) =>
  Object.fromEntries(fields.map((field) => [field, (path) => ({ [field]: [path] })]));

/** The fields of a kustomization that load what a path names. */
const LOADERS = {
  ...listed("resources", "bases", "crds", "configurations", "patchesStrategicMerge"),
  ...listed("generators", "transformers", "validators"),
  openapi: (path) => ({ openapi: { path } }),
  patches: (path) => ({ patches: [{ path }] }),
  patchesJson6902: (path) => ({ patchesJson6902: [{ path, target: TARGET }] }),
  replacements: (path) => ({ replacements: [{ path }] }),
  ...generated("configMapGenerator"),
  ...generated("secretGenerator"),
  "an inline plugin": (path) => ({ transformers: [stringify(builtin("PatchTransformer", { path }))] }),
};

/** `[name, way]`, where a way gives `fields` or raw `text` for the kustomization, and `files` or `links` beside it. */
export const FETCHES = [
  ...Object.entries(LOADERS).map(([name, load]) => [
    `a URL in ${name}`,
    ({ url }) => ({ fields: load(`${url}/x.yaml`) }),
  ]),
  ["a scheme in capitals", ({ address }) => ({ fields: { resources: [`HTTP://${address}/x.yaml`] } })],
  ["a key in capitals", ({ url }) => ({ text: `BASES: [${url}/x.yaml]` })],
  ["a nested key in capitals", ({ url }) => ({ text: `replacements: [{ PATH: ${url}/x.yaml }]` })],
  ["a !!binary value", ({ url }) => ({ text: `bases: [!!binary ${btoa(`${url}/x.yaml`)}]` })],
  ...Object.entries({
    RESOURCES: (url) => `RESOURCES: [${url}/x.yaml]`,
    "a key that folds to resources": (url) => `reſourceſ: [${url}/x.yaml]`,
    "a merge key": (url) => `<<: { resources: [${url}/x.yaml] }`,
    "a repeated key": (url) => `resources: []\nresources: [${url}/x.yaml]`,
  }).map(([name, text]) => [
    `${name} in a base`,
    ({ url }) => ({ fields: { resources: ["more"] }, files: { "more/kustomization.yaml": text(url) } }),
  ]),
  [
    "a plugin whose URL is written by a patch",
    ({ url }) => ({
      fields: { transformers: ["plugin"] },
      files: {
        "plugin/config.yaml": builtin("PatchTransformer", { path: "patch.yaml" }),
        "plugin/kustomization.yaml": {
          resources: ["config.yaml"],
          patches: [
            {
              target: { kind: "PatchTransformer" },
              patch: stringify([{ op: "replace", path: "/path", value: `${url}/x.yaml` }]),
            },
          ],
        },
      },
    }),
  ],
];

const OUTSIDE_FILE_LOADERS = ["resources", "patches", "configMapGenerator files", "configMapGenerator envs"];

export const OTHER_WAYS = [
  ...["resources", "components", "transformers"].flatMap((field) =>
    Object.entries({
      http: ({ url }) => `${url}/org/repo.git//base?ref=main`,
      https: ({ address }) => `https://${address}/org/repo.git`,
      ssh: ({ address }) => `ssh://git@${address}/org/repo.git`,
      "git::": ({ url }) => `git::${url}/org/repo.git`,
      file: ({ outside }) => `file://${outside}`,
    }).map(([name, remote]) => [
      `a ${name} repository in ${field}`,
      (at) => ({ fields: { [field]: [remote(at)] } }),
    ]),
  ),
  [
    "a URL that is also a folder",
    ({ url, address }) => ({
      fields: { resources: [`${url}/org/repo`] },
      files: { [`http:/${address}/org/repo/kustomization.yaml`]: { resources: [] } },
    }),
  ],
  [
    "helmCharts",
    ({ url }) => ({ fields: { helmCharts: [{ name: "agents", repo: url, version: "1.0.0" }] } }),
  ],
  [
    "helmChartInflationGenerator",
    ({ url }) => ({ fields: { helmChartInflationGenerator: [{ chartName: "extra", chartRepoUrl: url }] } }),
  ],
  [
    "the builtin Helm generator",
    ({ url }) => ({
      fields: {
        generators: [stringify(builtin("HelmChartInflationGenerator", { name: "extra", repo: url }))],
      },
    }),
  ],
  [
    "an exec function",
    ({ outside }) => ({
      fields: { generators: ["function.yaml"] },
      files: {
        "function.yaml": {
          apiVersion: "example.com/v1",
          kind: "Function",
          metadata: {
            name: "f",
            annotations: { "config.kubernetes.io/function": `exec: { path: ${outside}/run }` },
          },
        },
      },
    }),
  ],
  ["a folder above the repository", ({ climb }) => ({ fields: { resources: [climb] } })],
  ["a folder by its absolute path", ({ outside }) => ({ fields: { resources: [outside] } })],
  ["a symlink to a folder", ({ outside }) => ({ fields: { resources: ["link"] }, links: { link: outside } })],
  [
    "a file under a symlink",
    ({ outside }) => ({ fields: { resources: ["link/agent.yaml"] }, links: { link: outside } }),
  ],
  ...OUTSIDE_FILE_LOADERS.flatMap((name) => {
    const [load, file] = [LOADERS[name], name.endsWith("envs") ? "values.env" : "agent.yaml"];
    return [
      [`../ in ${name}`, ({ climb }) => ({ fields: load(`${climb}/${file}`) })],
      [`an absolute path in ${name}`, ({ outside }) => ({ fields: load(`${outside}/${file}`) })],
      [
        `a symlink in ${name}`,
        ({ outside }) => ({ fields: load(file), links: { [file]: `${outside}/${file}` } }),
      ],
    ];
  }),
];
