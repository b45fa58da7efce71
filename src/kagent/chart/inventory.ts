import { uniqueBy } from "../../model/collections.js";
import type { InstalledChart, Inventory } from "../../model/inventory.js";
import type { EnvironmentModel } from "../environment-model.js";
import { accountGrants, exposuresOf } from "../exposure.js";
import { installationsOf, type Installation } from "./installation.js";

function chartOf({
  assumed,
  generation,
  version,
  at,
  defaultModel,
  settings,
  values,
}: Installation): InstalledChart {
  return { assumed, generation, version, at, defaultModel, settings, values };
}

/** What later stages know of kagent's own installation. */
export function installationInventory(cluster: EnvironmentModel): Inventory["installation"] {
  const { installation } = cluster;
  const all = installationsOf(installation);
  const open = uniqueBy(
    all.flatMap(({ openServices }) => openServices),
    ({ service }) => service,
  );
  const grants = all.flatMap(({ accounts, toolServer }) =>
    accountGrants(cluster, accounts, toolServer.serviceAccount),
  );
  return {
    ...chartOf(installation),
    beside: installation.beside && chartOf(installation.beside),
    exposures: exposuresOf(cluster, open),
    accounts: uniqueBy(grants, ({ account }) => account),
  };
}
