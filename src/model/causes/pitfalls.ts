import type { KeyPath } from "../location.js";
import type { Subject } from "../subject.js";

/** The release of kagent that ends it, if one does. */
interface Fixable {
  readonly fixedIn?: string;
}

/** What looks right in a diff, and then fails or does nothing on kagent 0.x. */
export type PitfallCause =
  | (Fixable & { readonly type: "tool-names-required"; readonly server: Subject })
  | (Fixable & { readonly type: "python-prompt-variable"; readonly variables?: readonly string[] })
  | (Fixable & { readonly type: "allowed-headers-ignored"; readonly server: Subject })
  | (Fixable & { readonly type: "token-propagation-ignored"; readonly runtime: string })
  | (Fixable & { readonly type: "prompt-dropped"; readonly provider: string })
  | { readonly type: "token-not-passed-on"; readonly subAgent: Subject }
  | (Fixable & { readonly type: "privileged-despite-opt-out"; readonly field: string })
  | { readonly type: "selector-label"; readonly label: string; readonly wanted: string }
  | { readonly type: "mount-without-volume"; readonly name: string; readonly meant?: string }
  | {
      readonly type: "pod-security";
      readonly namespace: string;
      readonly level: string;
      readonly privilegedBy?: string;
      readonly missing: readonly string[];
    }
  | { readonly type: "duration-invalid"; readonly field: string; readonly value: string }
  | {
      readonly type: "service-port";
      readonly service: Subject;
      readonly port: string;
      readonly ports: readonly string[];
      readonly isTarget: boolean;
    }
  | { readonly type: "service-namespace"; readonly service: Subject; readonly namespaces: readonly string[] }
  | { readonly type: "service-retired"; readonly service: Subject }
  | (Fixable & { readonly type: "tool-service-name"; readonly host: string; readonly service: string })
  | {
      readonly type: "token-expires";
      readonly header: string;
      readonly secret: Subject;
      readonly generator: string;
    }
  | {
      readonly type: "value-removed";
      readonly path: string;
      readonly removedIn: string;
      readonly use: string;
    }
  | {
      readonly type: "switch-ignored";
      readonly written: string;
      readonly read: string;
      readonly part: string;
      readonly isOn: boolean;
    }
  | { readonly type: "memory-without-table" }
  | { readonly type: "null-field"; readonly keys: KeyPath; readonly isHelm: boolean }
  | (Fixable & {
      readonly type: "chart-null-deployment";
      readonly isHelm: boolean;
      readonly switchPath: string;
    })
  | { readonly type: "own-namespace-left-out"; readonly namespace: string }
  | {
      readonly type: "provider-unknown";
      readonly name: string;
      readonly known: readonly string[];
      readonly meant?: string;
    }
  | { readonly type: "memory-model-missing"; readonly agent: string }
  | { readonly type: "memory-model-garbled"; readonly agent: string }
  | { readonly type: "no-database" }
  | { readonly type: "dotted-key"; readonly key: string }
  | { readonly type: "endpoint-outside-config"; readonly provider: string; readonly key: string }
  | (Fixable & { readonly type: "value-not-read"; readonly path: string });
