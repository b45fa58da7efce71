import { relative } from "node:path/posix";
import type { OmissionReason } from "../../model/causes/deploy.js";
import type { KeyPath } from "../../model/location.js";
import type { Place } from "../../model/problem.js";
import { asText, textAt, textsAt, type Fields } from "../../model/values.js";
import type { Layout } from "../layout.js";
import { foldersAbove, resolvePath } from "../paths.js";
import { ADDING_KEYS, FOLLOWED_KEYS, INERT_KEYS, KustomizationFields, type Generator } from "./fields.js";

/** A part that kustomize is not given. */
export interface Omission {
  readonly key: string;
  readonly reason: OmissionReason;
  readonly at: Place;
  /** It may alter the objects that we do see, and not only add others. */
  readonly alters: boolean;
  readonly content: unknown;
  /** All that it makes is in view anyway. */
  readonly hidesNothing?: boolean;
}

export function omissionKey(folder: string, key: string): string {
  return `${folder || "."} ${key}`;
}

/** A kustomization that is safe to give to kustomize: known keys only, and only paths of the tree. */
export interface Kustomization {
  readonly folder: string;
  readonly at: Place;
  readonly fields: KustomizationFields;
  /** Files, and folders that have a kustomization. */
  readonly resources: readonly string[];
  readonly components: readonly string[];
  /** Patches, generators' sources and the like. */
  readonly inputs: readonly string[];
  readonly omissions: readonly Omission[];
  readonly helmCharts: readonly { readonly entry: unknown; readonly at: Place }[];
}

const REMOTE = /[:@\\]|^\/|^github\.com/i;

export function below(at: Place, ...keys: KeyPath): Place {
  return { ...at, keys: [...at.keys, ...keys] };
}

export function transforms({ fields }: Kustomization): boolean {
  return Object.entries<object | string | undefined>(fields).some(
    ([key, value]) => !FOLLOWED_KEYS.includes(key) && value !== undefined && Object.keys(value).length > 0,
  );
}

/** Whether a generator's file configures ksops, for files whose objects can be seen to be Secrets. */
function decryptsSecrets(layout: Layout, folder: string, path: string | undefined): boolean {
  const holdsSecrets = (file: string): boolean => {
    const objects = layout.manifests(resolvePath(folder, file) ?? "");
    return objects.length > 0 && objects.every(({ kind }) => kind === "Secret");
  };
  const configs = layout.manifests(path ?? "");
  return (
    configs.length > 0 &&
    configs.every(({ kind, body }) => kind === "ksops" && textsAt(body, "files").every(holdsSecrets))
  );
}

function knownFields(
  layout: Layout,
  folder: string,
  body: Fields,
  at: Place,
  omissions: Omission[],
): KustomizationFields {
  const fields: KustomizationFields = {};
  for (const [key, value] of Object.entries(body)) {
    if (value === null || value === undefined || INERT_KEYS.includes(key) || key === "helmCharts") continue;
    const parsed = Object.hasOwn(KustomizationFields.shape, key)
      ? KustomizationFields.safeParse({ [key]: value }).data
      : undefined;
    if (parsed) {
      Object.assign(fields, parsed);
      continue;
    }
    const adds = ADDING_KEYS.includes(key);
    const reason = adds || key === "transformers" ? "plugin" : "malformed";
    const configs = [value].flat().flatMap((path) => resolvePath(folder, asText(path)) ?? []);
    const ids = configs
      .flatMap((path) =>
        layout.isFolder(path) && path !== folder ? layout.under(path) : (layout.tree.entries.get(path) ?? []),
      )
      .map(({ id }) => id);
    const hidesNothing =
      key === "generators" &&
      [value].flat().every((path) => decryptsSecrets(layout, folder, resolvePath(folder, asText(path))));
    omissions.push({ key, reason, at: below(at, key), alters: !adds, content: [value, ids], hidesNothing });
  }
  return fields;
}

export function sanitize(layout: Layout, folder: string, body: Fields, at: Place): Kustomization {
  const omissions: Omission[] = [];
  const written = knownFields(layout, folder, body, at, omissions);
  const [resources, components, inputs]: [string[], string[], string[]] = [[], [], []];

  /** The path as we write it, or nothing if it must be left out. */
  function admit(entry: string, into: string[], keys: KeyPath): string[] {
    const named = REMOTE.test(entry) ? undefined : resolvePath(folder, entry);
    const path = named !== undefined && !layout.isFile(named) ? (layout.links.get(named) ?? named) : named;
    const usable =
      path !== undefined &&
      ((into !== components && layout.isFile(path)) || (into !== inputs && layout.kustomizationIn(path)));
    const rewritten = `./${relative(`/${folder}`, `/${path ?? ""}`)}`;
    if (usable && !REMOTE.test(rewritten)) {
      into.push(path);
      return [rewritten];
    }
    const alters = into !== resources && !String(keys[0]).endsWith("Generator");
    // A submodule or a link may well hold it.
    const isElsewhere =
      named === undefined ||
      Boolean(usable) ||
      [named, ...foldersAbove(named)].some(
        (each) => (layout.tree.entries.get(each)?.type ?? "file") !== "file",
      );
    omissions.push({
      key: entry,
      reason: named === undefined && !REMOTE.test(entry) ? "above-root" : isElsewhere ? "remote" : "missing",
      at: below(at, ...keys),
      alters,
      content: layout.tree.entries.get(named ?? "")?.id,
    });
    return [];
  }
  const paths = (
    key: "resources" | "bases" | "components" | "configurations" | "crds",
    into: string[],
  ): string[] | undefined => written[key]?.flatMap((entry, index) => admit(entry, into, [key, index]));
  const withPath = <Item extends { path?: string | null }>(
    key: string,
    items: readonly Item[] | undefined,
  ): Item[] | undefined =>
    items?.flatMap((item, index) =>
      item.path ? admit(item.path, inputs, [key, index]).map((path) => ({ ...item, path })) : [item],
    );
  const generators = (key: "configMapGenerator" | "secretGenerator"): Generator[] | undefined =>
    written[key]?.map(({ files, envs, env, ...generator }, index) => ({
      ...generator,
      files: files?.flatMap((entry) =>
        admit(entry.slice(entry.indexOf("=") + 1), inputs, [key, index]).map(
          (path) => entry.slice(0, entry.indexOf("=") + 1) + path,
        ),
      ),
      envs: [...(envs ?? []), ...(env ? [env] : [])].flatMap((entry) => admit(entry, inputs, [key, index])),
    }));
  // kustomize would try such an entry as a path if it did not parse, so each says which it is.
  const merges = written.patchesStrategicMerge?.map((entry) =>
    entry.includes("\n") || entry.startsWith("{") ? { patch: entry } : { path: entry },
  );

  const fields: KustomizationFields = {
    ...written,
    resources: [...(paths("resources", resources) ?? []), ...(paths("bases", resources) ?? [])],
    bases: undefined,
    components: paths("components", components),
    configurations: paths("configurations", inputs),
    crds: paths("crds", inputs),
    patches: [
      ...(withPath<{ path?: string; patch?: string }>("patchesStrategicMerge", merges) ?? []),
      ...(withPath("patches", written.patches) ?? []),
    ],
    patchesStrategicMerge: undefined,
    patchesJson6902: withPath("patchesJson6902", written.patchesJson6902),
    replacements: withPath("replacements", written.replacements),
    openapi: withPath("openapi", written.openapi && [written.openapi])?.[0],
    configMapGenerator: generators("configMapGenerator"),
    secretGenerator: generators("secretGenerator"),
  };
  const helmCharts = [body.helmCharts]
    .flat()
    .flatMap((entry, index) =>
      textAt(entry, "name") ? [{ entry, at: below(at, "helmCharts", index) }] : [],
    );
  return { folder, at, fields, resources, components, inputs, omissions, helmCharts };
}

/** Flux and Argo CD edit the top kustomization: they replace its single values, and add to its lists. */
export function edited(own: Kustomization, edit: Kustomization): Kustomization {
  const joined = Object.entries<unknown>(edit.fields).flatMap(([key, value]): [string, unknown][] => {
    const earlier = own.fields[key as keyof KustomizationFields];
    if (value === undefined || value === "") return [];
    return [
      [key, Array.isArray(value) && Array.isArray(earlier) ? [...earlier, ...(value as unknown[])] : value],
    ];
  });
  return {
    ...own,
    fields: { ...own.fields, ...Object.fromEntries(joined) },
    components: [...own.components, ...edit.components],
    inputs: [...own.inputs, ...edit.inputs],
    omissions: [...own.omissions, ...edit.omissions],
  };
}
