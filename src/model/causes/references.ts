import type { Subject } from "../subject.js";

/** What the target of a reference is for. */
export type Purpose =
  | "header"
  | "variable"
  | "volume"
  | "ca"
  | "api-key"
  | "endpoint"
  | "model"
  | "server"
  | "sub-agent"
  | "prompt"
  | "fragments"
  | "skills"
  | "template"
  | "harness"
  | "policy"
  | "worker-pool"
  | "output-schema";

/** Why a reference fails. */
export type ReferenceReason =
  | { readonly is: "placeholder" }
  | { readonly is: "unknown-kind"; readonly kinds: readonly string[]; readonly meant?: string }
  | { readonly is: "group-without-kind" }
  | { readonly is: "wrong-group"; readonly written: string; readonly right: string }
  | { readonly is: "slash-in-name"; readonly shareable: boolean }
  | { readonly is: "not-shareable"; readonly kindOmitted: boolean }
  | { readonly is: "not-watched" }
  | { readonly is: "sandbox-elsewhere" }
  | { readonly is: "not-allowed"; readonly chartServer: boolean }
  | {
      readonly is: "not-selected";
      readonly unmet: readonly {
        readonly key: string;
        readonly operator: string;
        readonly values: readonly string[];
      }[];
      readonly certain: boolean;
    }
  | { readonly is: "no-key"; readonly key: string; readonly keys: readonly string[]; readonly meant?: string }
  | { readonly is: "port-not-a-number"; readonly written: string }
  | { readonly is: "port-ambiguous"; readonly count: number }
  | { readonly is: "port-zero" }
  | { readonly is: "other-kind"; readonly kind: string; readonly settable: boolean }
  | { readonly is: "other-group" }
  | { readonly is: "unusable-kind"; readonly kind: string }
  | { readonly is: "other-namespace"; readonly namespace: string; readonly shareable: boolean }
  | { readonly is: "other-environment"; readonly environment: string }
  | { readonly is: "generated-name"; readonly name: string }
  | { readonly is: "similar-name"; readonly name: string }
  | { readonly is: "deleted"; readonly nearMiss?: ReferenceReason }
  | { readonly is: "secret-not-in-git" }
  | { readonly is: "relied-on" }
  | { readonly is: "unknown" };

export type ReferenceCause =
  | {
      readonly type: "reference";
      readonly target: Subject;
      readonly purpose: Purpose;
      readonly reason: ReferenceReason;
      /** Absent when nothing certain follows, or when the problem has `rejectsAgent`. */
      readonly effect?: "assumed" | "pod-fails" | "rejected" | "policy-skipped";
    }
  | { readonly type: "delegation-cycle"; readonly path: readonly Subject[] }
  | {
      readonly type: "delegation-too-deep";
      readonly path: readonly Subject[];
      readonly hops: number;
      readonly most: number;
    };
