import type { Subject } from "../subject.js";
import type { PitfallCause } from "./pitfalls.js";
import type { TemplateFailure } from "./template.js";

/** Where a credential belongs. */
export type Remedy = "valueFrom" | "secretRefs" | "apiKeySecret" | "secret" | "server" | "egressPolicy";

export type ServerField = "transportType" | "httpTransport.targetPort" | "deployment.image";

/** Nothing of a prompt that comes from a Secret is kept: `failure` and `variables` are then absent. */
export type CheckCause =
  | PitfallCause
  | { readonly type: "duplicate-key"; readonly key: string }
  | { readonly type: "not-utf8" }
  | { readonly type: "obsolete-api-version"; readonly kind: string }
  | {
      readonly type: "credential-in-manifest";
      readonly place: "header" | "variable" | "url" | "command" | "prompt";
      readonly name: string;
      readonly remedy: Remedy;
    }
  | {
      readonly type: "header-shadowed";
      readonly header: string;
      readonly target: Subject;
      readonly own: boolean;
      readonly isToken: boolean;
      readonly both: boolean;
    }
  | { readonly type: "header-not-relayed"; readonly name: string }
  | { readonly type: "name-collision"; readonly kind: "Secret" | "MCPServer" }
  | { readonly type: "sync-wave-misplaced" }
  | { readonly type: "namespace-not-watched"; readonly namespace: string }
  | { readonly type: "prompt-template"; readonly failure?: TemplateFailure }
  | { readonly type: "prompt-variable"; readonly variables?: readonly string[] }
  | { readonly type: "template-not-expanded" }
  | { readonly type: "name-unusable" }
  | { readonly type: "agent-without-image" }
  | { readonly type: "agent-without-prompt"; readonly norModel: boolean }
  | { readonly type: "container-name"; readonly name: string }
  | { readonly type: "skill-folder-shared"; readonly name: string }
  | { readonly type: "skill-folder-invalid"; readonly name: string }
  | { readonly type: "skill-path-escapes"; readonly name: string }
  | { readonly type: "model-without-block"; readonly model: Subject; readonly block: string }
  | { readonly type: "model-needs-go"; readonly model: Subject }
  | {
      readonly type: "model-without-key";
      readonly model: Subject;
      readonly fails: "at-start" | "at-first-request" | "to-deploy";
    }
  | { readonly type: "model-not-set"; readonly promised: string }
  | { readonly type: "server-incomplete"; readonly field: ServerField }
  | {
      readonly type: "ignored-by-runtime";
      readonly field: string;
      readonly runtime: string;
      readonly isDefault: boolean;
    }
  | { readonly type: "runtime-not-set"; readonly runtime: string }
  | { readonly type: "tool-pattern"; readonly name: string }
  | {
      readonly type: "tool-not-served";
      readonly server: Subject;
      readonly name: string;
      readonly disabled?: boolean;
      readonly bySavedList?: boolean;
      readonly meant?: string;
    }
  | {
      readonly type: "tool-name-clash";
      readonly name: string;
      readonly wholeServer?: boolean;
      readonly runtime: string;
    }
  | { readonly type: "gateway-bypassed"; readonly name: string }
  | { readonly type: "chart-version-assumed"; readonly written: string; readonly reviewedAs: string }
  | { readonly type: "extra-object-template" };
