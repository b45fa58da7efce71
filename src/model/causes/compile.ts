import type { Subject } from "../subject.js";

/** What a runtime of kagent 1.0 will not take. */
export type Refused =
  | "second-binding"
  | "sse"
  | "server-passthrough"
  | "output-schema"
  | "sub-agent-extras"
  | "sub-agent-model"
  | "variable"
  | "provider"
  | "model-field"
  | "api-format"
  | "bedrock-model";

export type Counted = "variables" | "images" | "origins";

/** What kagent 1.0 finds when it compiles an Agent from its parts. */
export type CompileCause =
  | {
      readonly type: "harness-incompatible";
      readonly runtime: string;
      readonly refused: Refused;
      /** The server, model, sub-agent, field or variable. */
      readonly name: string;
      /** The provider or field of a model. */
      readonly detail?: string;
    }
  | {
      readonly type: "past-sandbox-limit";
      readonly counted: Counted;
      readonly found: number;
      readonly most: number;
    }
  | { readonly type: "template-without-model" }
  | { readonly type: "provider-unsupported"; readonly model: Subject; readonly provider: string }
  | { readonly type: "bedrock-without-token"; readonly model: Subject; readonly key: string }
  | {
      readonly type: "binding-not-enforced";
      readonly runtime: string;
      readonly server: Subject;
      readonly listed: boolean;
      readonly gateIgnored: boolean;
    }
  | { readonly type: "server-field-ignored"; readonly runtime: string; readonly field: string }
  | { readonly type: "variable-not-read"; readonly name: string }
  | { readonly type: "sub-agent-nested"; readonly parent: Subject; readonly child: Subject }
  | { readonly type: "sub-agent-repeated"; readonly name: string; readonly repeats: "name" | "template" }
  | {
      readonly type: "credential-clash";
      readonly host: string;
      /** Absent when one of the two passes the caller's token through. */
      readonly header?: string;
      readonly between: readonly [Subject, Subject];
    }
  | {
      readonly type: "shell-reaches-server";
      readonly servers: readonly Subject[];
      readonly removable: boolean;
    };
