import type { OpenService } from "../../model/exposure.js";
import type { ChartSetting, ChartValues, Generation } from "../../model/inventory.js";
import type { Manifest } from "../../model/manifest.js";
import type { Labels } from "../../model/network.js";
import type { Place, Problem } from "../../model/problem.js";
import type { Subject } from "../../model/subject.js";
import type { Runtime } from "../v0/read/agent.js";
import { V1_GROUP } from "../v1/kinds.js";

/** kagent as it is installed in one environment. */
export interface Installation {
  /** No release was found, so this is the chart's default. */
  readonly assumed: boolean;
  readonly generation: Generation;
  /** No release that is, or may be, of the other generation is in view, so nothing serves that one's objects. */
  readonly isAlone: boolean;
  /** The 1.x installation beside this 0.x one. */
  readonly beside?: Installation;
  /** A semantic version: the nearest that we know, or the exact one if it is newer. */
  readonly version: string;
  /** Whether the repository or its settings name the version. */
  readonly versionKnown: boolean;
  /** They name one release, and no range. */
  readonly isPinned: boolean;
  readonly newerThanKnown: boolean;
  readonly at: Place;
  readonly namespace: string;
  readonly defaultRuntime: Runtime;
  readonly objects: readonly Manifest[];
  /** The repository's own objects, written in the values. */
  readonly extraObjects: readonly Manifest[];
  readonly defaultModel: Subject;
  readonly toolServer: {
    readonly server: Subject;
    readonly service: Subject;
    readonly serviceAccount: Subject;
    /** The built-in tools that it serves with these values. */
    readonly tools: readonly string[];
  };
  /** The Service behind `kagent-api`. */
  readonly apiService?: Subject;
  /** The Service of querydoc, in a release that no longer has it. */
  readonly retiredService?: Subject;
  /** Whether the database can keep memories. Undefined when we cannot tell. */
  readonly vectorEnabled?: boolean;
  /** Empty means all. */
  readonly watchedNamespaces: readonly string[];
  /** What 1.0's chart sets for every Agent. */
  readonly runtimeDefaults: {
    readonly disableBash: boolean;
    /** Where that is, or would be, written. Undefined for an assumed chart. */
    readonly bashAt?: Place;
    /** Where token propagation is switched on, if it is. */
    readonly tokenPropagationAt?: Place;
    /** No final release is in view, so the variables of 0.x that forward tokens may still work. */
    readonly readsTokenVariables: boolean;
  };
  readonly agentPodLabels: Labels;
  readonly settings: readonly ChartSetting[];
  readonly values: ChartValues;
  readonly openServices: readonly OpenService[];
  /** The ServiceAccounts of its own pods. */
  readonly accounts: readonly Subject[];
  readonly problems: readonly Problem[];
}

export function installationsOf(installation: Installation): Installation[] {
  return installation.beside ? [installation, installation.beside] : [installation];
}

/** The installation that an object is judged against. */
export function installationFor(installation: Installation, subject: Subject): Installation {
  return installation.beside && subject.startsWith(`${V1_GROUP}:`) ? installation.beside : installation;
}

/** What each generation of the chart works out in its own way. `server` is the built-in tool server. */
export type Particulars = { readonly server: Subject } & Pick<
  Installation,
  | "objects"
  | "defaultModel"
  | "apiService"
  | "retiredService"
  | "vectorEnabled"
  | "watchedNamespaces"
  | "runtimeDefaults"
  | "agentPodLabels"
  | "settings"
  | "values"
>;
