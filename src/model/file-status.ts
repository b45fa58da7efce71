import type { DeployerName } from "./causes/deploy.js";

export type DeployedBy =
  | ({ readonly type: "deployer"; readonly path: string } & DeployerName)
  | { readonly type: "chart" | "kustomization"; readonly path: string }
  | { readonly type: "itself" };

/** Why a file is, or is not, deployed. */
export type FileStatus = { readonly path: string } & (
  | {
      readonly type: "deployed";
      readonly by: DeployedBy;
      readonly namespace: string;
      /** Undefined for all of them. */
      readonly environment?: string;
    }
  | { readonly type: "unreached"; readonly leftOutBy?: string }
  | { readonly type: "ignored" | "part" | "renders-nothing" }
  | {
      readonly type: "installs-chart";
      readonly chart: string;
      readonly name: string;
      readonly namespace: string;
    }
);
