import * as z from "zod";

// kustomize matches keys without regard to case, so only these exact ones may reach it, at every level that can name a path.

const Texts = z.array(z.string());
const TextMap = z.record(z.string(), z.unknown());
const text = z.string().nullish();
const flag = z.boolean().nullish();

const Options = z.strictObject({
  labels: TextMap.nullish(),
  annotations: TextMap.nullish(),
  disableNameSuffixHash: flag,
  immutable: flag,
});

const Generator = z.strictObject({
  name: z.string(),
  namespace: text,
  behavior: text,
  type: text,
  literals: Texts.nullish(),
  files: Texts.nullish(),
  envs: Texts.nullish(),
  env: text,
  options: Options.nullish(),
});
export type Generator = z.infer<typeof Generator>;

const Patch = z.strictObject({
  path: text,
  patch: text,
  target: TextMap.nullish(),
  options: TextMap.nullish(),
});
export type Patch = z.infer<typeof Patch>;

const Replacement = z.strictObject({
  path: text,
  source: TextMap.nullish(),
  sourceValue: text,
  targets: z.array(TextMap).nullish(),
});

export const KustomizationFields = z
  .object({
    kind: z.enum(["Kustomization", "Component"]),
    resources: Texts,
    bases: Texts,
    components: Texts,
    namespace: z.string(),
    namePrefix: z.string(),
    nameSuffix: z.string(),
    commonLabels: TextMap,
    commonAnnotations: TextMap,
    labels: z.array(TextMap),
    images: z.array(TextMap),
    replicas: z.array(TextMap),
    vars: z.array(TextMap),
    generatorOptions: Options,
    configMapGenerator: z.array(Generator),
    secretGenerator: z.array(Generator),
    patches: z.array(Patch),
    patchesJson6902: z.array(Patch),
    patchesStrategicMerge: Texts,
    replacements: z.array(Replacement),
    configurations: Texts,
    crds: Texts,
    openapi: z.strictObject({ path: text, version: text }),
  })
  .partial();
export type KustomizationFields = z.infer<typeof KustomizationFields>;

/** These alter no object. */
export const INERT_KEYS = ["apiVersion", "metadata", "sortOptions", "buildMetadata", "helmGlobals"];
/** We follow these by ourselves. */
export const FOLLOWED_KEYS = ["kind", "resources", "bases", "namespace"];
/** These run programs or fetch, and can only add objects or refuse them. */
export const ADDING_KEYS = ["generators", "validators", "helmCharts", "helmChartInflationGenerator"];
