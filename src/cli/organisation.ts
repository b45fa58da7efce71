import { realpathSync } from "node:fs";
import { isSameRepository, type Organisation } from "../settings/organisation.js";
import { nameOfRepository } from "../tree/local-repository.js";
import { isRepository, localTree } from "../tree/named-paths.js";
import type { OrganisationOptions } from "./organisation-options.js";

/** Stands for the name of a policy whose folder has no remote. */
const UNNAMED = "policy";

function nameAt(directory: string): string | undefined {
  return isRepository(directory) ? nameOfRepository({ directory }) : undefined;
}

/** What the flags say of the repositories around the one in `root`. `base` is a second folder of that one. */
export function organisationOf(root: string, options: OrganisationOptions, base = root): Organisation {
  const { policy: folder, with: checkouts = [] } = options;
  if (folder === undefined && checkouts.length === 0) return {};
  const repository = options.name ?? nameAt(root);
  const linked = checkouts
    // So that one list serves every repository in it.
    .filter(({ name }) => !isSameRepository(name, repository))
    .map((checkout) => ({ name: checkout.name, tree: localTree(checkout.folder) }));
  if (folder === undefined) return { repository, linked };
  const tree = localTree(folder);
  if ([root, base].every((own) => realpathSync(own) !== realpathSync(folder)))
    return { repository, linked, policy: { name: nameAt(folder) ?? UNNAMED, tree } };
  return { repository: repository ?? UNNAMED, linked, policy: { name: repository ?? UNNAMED } };
}
