import { folderOf } from "../paths.js";
import type { Input, Search } from "./search.js";

// A helmfile is a template, so it is cut up as text: the releases of other charts are none of our business.

const FILES = /(^|\/)(helmfile[^/]*|(helmfile\.d|helmfiles?|releases)\/.*)\.(ya?ml|gotmpl)$/;
const ENVIRONMENT_VALUES = /\.(State)?Values\b|\bcondition:/;

function itemsOf(section: string): string[] {
  const indent = /^ *(?=- )/m.exec(section)?.[0] ?? "";
  return section.split(new RegExp(`^(?=${indent}- )`, "m")).slice(1);
}

function inputsOf(search: Search, path: string, text: string): Input[] {
  const sections = text.replace(/^[ \t]*(#.*)?\r?\n/gm, "").split(/^(?=\w+:)/m);
  const under = (key: RegExp): string[] => sections.filter((section) => key.test(section));
  const shared = under(/^(?!releases:|repositories:|environments:)/).join("");
  const filesOf = (release: string): string[] => {
    const name = /\bname: *["']?([\w.-]+)/.exec(release)?.[1] ?? "*";
    return search.named((release + shared).replace(/\{\{[ `{]*\.Release\.Name[ `}]*\}\}/g, name), [
      folderOf(path),
    ]);
  };
  const all = under(/^releases:/).flatMap(itemsOf);
  const ours = all.filter(
    (release) =>
      search.holds(release) ||
      (search.holds(shared) && /<<:|inherit:/.test(release)) ||
      filesOf(release).some((file) => search.holds(search.text(file))),
  );
  if (ours.length === 0) return [];
  const files = ours.flatMap(filesOf);
  const readsEnvironment = [...ours, shared, ...files.map((file) => search.text(file))].some((each) =>
    ENVIRONMENT_VALUES.test(each),
  );
  const environments = readsEnvironment ? under(/^environments:/) : [];
  const repositories = under(/^repositories:/)
    .flatMap(itemsOf)
    .filter((item) =>
      ours.some((release) => release.includes(`${/\bname: *["']?([\w.-]+)/.exec(item)?.[1] ?? ""}/`)),
    );
  const anchors = all.filter((release) => /\s&\w/.test(release));
  return [
    { path, holder: path, content: [...ours, ...anchors, shared, ...environments, ...repositories].join("") },
    ...[...files, ...search.named(environments.join(""), [folderOf(path)])].map((file) =>
      search.whole(file, path),
    ),
  ];
}

export function helmfileInputs(search: Search): Input[] {
  return [...search.read(FILES)].flatMap(([path, text]) => inputsOf(search, path, text));
}
