import { basename } from "node:path/posix";
import { groupBy, memoize } from "../../model/collections.js";
import { childPath, folderOf, foldersAbove, isUnder } from "../paths.js";
import type { Input, Search } from "./search.js";

/** A language whose files are followed whole, by their imports. */
export interface Language {
  readonly name: string;
  readonly files: RegExp;
  /** For a general language: the file that makes a folder a deployment program, and not an application. */
  readonly project?: RegExp;
  /** The files of a folder are one package, and need not import each other. */
  readonly packaged?: RegExp;
}

const CODE = /\.([cm]?[jt]s|py|go|cs|java)$/;
export const TEMPLATES =
  /\.(ya?ml|json)\.(j2|jinja2?|tpl|tmpl|template|gotmpl|envsubst|erb|in)$|\.(j2|jinja2?)$/;

export const LANGUAGES: readonly Language[] = [
  { name: "Jsonnet", files: /\.(jsonnet|libsonnet)$/ },
  { name: "CUE", files: /\.cue$/, packaged: /\.cue$/ },
  { name: "KCL", files: /\.k$/, packaged: /\.k$/ },
  { name: "Pkl", files: /\.pkl$/ },
  { name: "Dhall", files: /\.dhall$/ },
  { name: "Nickel", files: /\.ncl$/ },
  { name: "Nix", files: /\.nix$/ },
  { name: "Bicep", files: /\.bicep(param)?$/ },
  { name: "Starlark", files: /\.star$/ },
  {
    name: "Pulumi",
    files: new RegExp(`${CODE.source}|(^|/)(Pulumi|Main)\\.ya?ml$`),
    project: /(^|\/)Pulumi(\.[\w-]+)?\.ya?ml$/,
    packaged: /\.go$/,
  },
  { name: "CDK", files: CODE, project: /(^|\/)(cdk8s\.yaml|cdktf\.json|cdk\.json)$/, packaged: /\.go$/ },
  { name: "Fleet", files: /(^|\/)fleet\.ya?ml$/ },
  {
    name: "a template engine",
    files: TEMPLATES,
  },
];

const IMPORT = /\b(?:from|import|require)\b[ (]*["']?([\w./-]+)/g;

export function languageInputs(search: Search, { files, project, packaged }: Language): Input[] {
  const projectFiles = project ? search.paths.filter((path) => project.test(path)) : [];
  if (project && projectFiles.length === 0) return [];
  const inProject = (path: string): boolean =>
    !project ||
    (!/[._](test|spec)\.\w+$/.test(path) && projectFiles.some((each) => isUnder(folderOf(each), path)));
  const texts = search.read({ test: (path) => files.test(path) && inProject(path) });
  const byStem = groupBy([...texts.keys()], (path) => basename(path).replace(/\.\w+$/, ""));
  const byFolder = groupBy([...texts.keys()], folderOf);
  const importsOf = memoize((path: string): string[] => {
    const text = texts.get(path) ?? "";
    const roots = foldersAbove(path).flatMap((folder) => [
      folder,
      childPath(folder, "lib"),
      childPath(folder, "vendor"),
    ]);
    const modules = project
      ? [...text.matchAll(IMPORT)].map(([, name = ""]) => name.replace(/\.js$/, ""))
      : [];
    const packages = packaged?.test(path)
      ? [...byFolder].filter(([folder]) => isUnder(folder, path) || text.includes(`/${basename(folder)}"`))
      : [];
    return [
      ...search.named(text, roots),
      ...modules.flatMap((name) => byStem.get(name.split(/[./]/).at(-1) ?? "") ?? []),
      ...packages.flatMap(([, paths]) => paths.filter((each) => packaged?.test(each))),
    ];
  });
  const holds = memoize((path: string) =>
    search.holds((texts.get(path) ?? search.text(path)).replace(/^[ \t]*(\/\/|#).*/gm, "")),
  );
  const found = new Map([...texts.keys()].filter((path) => holds(path)).map((path) => [path, path]));
  for (const path of texts.keys())
    if (importsOf(path).some((each) => /\.(ya?ml|json)$/.test(each) && holds(each))) found.set(path, path);
  // What imports a holder can pass it arguments or override its fields, with anything else that it imports.
  for (const [held, holder] of found)
    for (const path of texts.keys())
      if (!found.has(path) && importsOf(path).includes(held)) found.set(path, holder);
  for (const [path, holder] of found) {
    const settings = projectFiles.filter((each) => isUnder(folderOf(each), path));
    for (const next of [...importsOf(path), ...settings]) if (!found.has(next)) found.set(next, holder);
  }
  return [...found].map(([path, holder]) => search.whole(path, holder));
}
