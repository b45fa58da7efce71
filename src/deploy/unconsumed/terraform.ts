import { groupBy } from "../../model/collections.js";
import { folderOf, foldersAbove, isUnder, resolvePath } from "../paths.js";
import type { Input, Search } from "./search.js";

// One file often holds a whole platform, so Terraform is followed block by block.

const FILES = /\.(tf|tofu|tfvars)(\.json)?$|(^|\/)terragrunt\.hcl$/;
const TOKEN =
  /<<-?(\w+)\r?\n[^]*?(?:\n[ \t]*\1(?=\r?\n)|$)|"(?:[^"\\\n$]+|\\.|\$\{(?:[^{}"\n]|"[^"\n]*"){0,500}\}|\$)*"?|(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$)|[\w.-]+|\S|\n/g;

interface Block {
  readonly path: string;
  readonly text: string;
  /** As expressions name it: `var.x`, `local.x` or `data.type.x`. */
  readonly name: string;
  /** The folder of the module that it calls. */
  readonly calls?: string;
}

/** The top-level statements, without comments and layout. */
function statementsOf(text: string): string[] {
  const statements: string[][] = [[]];
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^(#|\/[/*])/.test(token)) continue;
    const current = statements.at(-1) ?? [];
    if (/^[{[(]$/.test(token)) depth += 1;
    if (/^[}\])]$/.test(token)) depth -= 1;
    if (token === "\n" && depth === 0) statements.push([]);
    else if (token !== "\n" || current.at(-1) !== "\n") current.push(token);
  }
  return statements.filter(({ length }) => length > 0).map((tokens) => tokens.join(" "));
}

function blocksOf(path: string, source: string): Block[] {
  if (path.endsWith(".json")) return [{ path, text: source, name: "*" }];
  if (path.endsWith(".hcl")) {
    const module = /\bsource\s*=\s*"(?:\$\{get_repo_root\(\)\}(\/[^"]*)|(\.[^"]*))"/.exec(source);
    const calls = module
      ? resolvePath(module[1] ? "" : folderOf(path), module[1] ?? module[2] ?? "")
      : folderOf(path);
    return [{ path, text: statementsOf(source).join("\n"), name: "", calls }];
  }
  return statementsOf(source).flatMap((text): Block[] => {
    const [type = "", first = "", second = ""] = text.split(" ", 3).map((word) => word.replaceAll('"', ""));
    if (path.endsWith(".tfvars")) return [{ path, text, name: `var.${type}` }];
    if (type === "locals")
      return statementsOf(text.slice("locals {".length, -1)).map((local) => ({
        path,
        text: local,
        name: `local.${local.split(" ", 1).join()}`,
      }));
    if (type === "output") return [];
    const module = type === "module" ? /\bsource = "(\.[^"]*)"/.exec(text)?.[1] : undefined;
    const name = type === "variable" ? `var.${first}` : type === "data" ? `data.${first}.${second}` : "";
    return [{ path, text, name, calls: module && resolvePath(folderOf(path), module) }];
  });
}

export function terraformInputs(search: Search): Input[] {
  const blocks = [...search.read(FILES)].flatMap(([path, text]) => blocksOf(path, text));
  const modules = new Set(
    blocks.filter(({ path }) => !path.includes(".tfvars")).map(({ path }) => folderOf(path)),
  );
  // Variable files lie in their module, or in a folder such as `envs` in or beside it.
  const serves = ({ path }: Block, module: string): boolean => {
    if (!path.includes(".tfvars")) return folderOf(path) === module;
    const owner = foldersAbove(path).find((folder) => modules.has(folder));
    return owner === undefined ? isUnder(folderOf(folderOf(folderOf(path))), module) : owner === module;
  };
  const byName = groupBy(blocks, ({ name }) => name);
  const callers = groupBy(blocks, ({ calls }) => calls);
  const filesOf = ({ path, text }: Block): string[] => search.named(text, [folderOf(path)]);
  const holders = blocks.filter(
    (block) => search.holds(block.text) || filesOf(block).some((path) => search.holds(search.text(path))),
  );
  const found = new Map(holders.map((block) => [block, block.path]));
  const namesIn = ({ text }: Block): string[] => text.match(/\b(?:var|local|data\.[\w-]+)\.[\w-]+/g) ?? [];
  // What uses a value that holds our objects is what deploys them.
  for (const [{ name, path }, holder] of found)
    for (const user of name ? blocks : [])
      if (folderOf(user.path) === folderOf(path) && !found.has(user) && namesIn(user).includes(name))
        found.set(user, holder);
  for (const [block, holder] of found) {
    const module = folderOf(block.path);
    const names = namesIn(block);
    const used = [...names, ...(names.length > 0 ? ["*"] : [])].flatMap((name) => byName.get(name) ?? []);
    for (const next of [...used.filter((each) => serves(each, module)), ...(callers.get(module) ?? [])])
      if (!found.has(next)) found.set(next, holder);
  }
  return [...found].flatMap(([block, holder]) => [
    { path: block.path, content: block.text, holder },
    ...filesOf(block).map((path) => search.whole(path, holder)),
  ]);
}
