import type { Prose } from "../prose.js";

/** A Flux or Argo CD object. */
export interface DeployerName {
  readonly kind: string;
  readonly name: string;
}

/** Why kustomize or helm gave no objects. */
export type BuildFailure =
  | { readonly reason: "not-installed"; readonly program: string }
  | { readonly reason: "refused"; readonly program: string; readonly error: string }
  | { readonly reason: "past-limit"; readonly limit: "build time" | "template output" | "build memory" }
  | { readonly reason: "unreadable-output"; readonly error: Prose; readonly pastLimit: boolean }
  | { readonly reason: "bad-release-name"; readonly name: string }
  | { readonly reason: "dry-run" };

export interface FailureFacts {
  /** The one template that is left out. The rest of the chart is rendered. */
  readonly template?: string;
  /** It fails where it is deployed too, and not for want of something that we lack. */
  readonly isCertain?: boolean;
  /** The chart may yield kagent objects. */
  readonly holdsOurs?: boolean;
}

/** Why kustomize is not given a part of a kustomization. */
export type OmissionReason =
  "plugin" | "malformed" | "remote" | "above-root" | "missing" | "loop" | "helm-chart";

export type DeployCause =
  | { readonly type: "yaml-unreadable"; readonly error: Prose; readonly pastLimit: boolean }
  | { readonly type: "content-elsewhere"; readonly entry: "lfs-pointer" | "symlink" | "submodule" }
  | ({
      readonly type: "build-failed";
      readonly folder: string;
      readonly failure: BuildFailure;
    } & FailureFacts)
  | { readonly type: "kustomize-refuses"; readonly folder: string; readonly reason: string }
  | { readonly type: "substitution-unparsable"; readonly kind: string; readonly name: string }
  | { readonly type: "kustomization-part-omitted"; readonly reason: OmissionReason; readonly part: string }
  | { readonly type: "chart-dependency-missing"; readonly name: string }
  | { readonly type: "template-renders-nothing" }
  | {
      readonly type: "file-not-consumed";
      /** What would read it, if we can tell. */
      readonly program?: string;
      /** The file with the objects that it feeds. */
      readonly holder: string;
      readonly isArchive: boolean;
      readonly isDeleted: boolean;
    }
  | { readonly type: "embedded-not-read"; readonly carrier?: DeployerName }
  /** Of a private one, neither is told. */
  | { readonly type: "linked-unreadable"; readonly repository?: string; readonly error?: string }
  | { readonly type: "jsonnet-not-run" }
  | { readonly type: "argo-plugin-not-run"; readonly application: string }
  | { readonly type: "generators-not-followed"; readonly name: string; readonly parts: readonly string[] }
  | { readonly type: "substitution-breaks-yaml"; readonly name: string }
  | { readonly type: "patch-for-unseen-source"; readonly deployer: DeployerName }
  | { readonly type: "variables-loop"; readonly deployer: DeployerName }
  | { readonly type: "source-changed"; readonly deployer: DeployerName; readonly isOfValues: boolean }
  | { readonly type: "not-pruned"; readonly name: string; readonly deployer: DeployerName }
  | { readonly type: "not-deployed"; readonly name: string; readonly leftOutBy?: string }
  | {
      readonly type: "duplicate-object";
      /** The other copy's file. */
      readonly otherPath: string;
      /** Both are known to reach one cluster. */
      readonly certain: boolean;
      /** Their names, or their files where the names are the same. */
      readonly deployers?: readonly [string, string];
    };
