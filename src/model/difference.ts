import { NO_TRAITS, type Grant } from "./capability.js";
import type { ChangedCapability, ChangeKind, ToolChangeKind } from "./change-kinds.js";
import type { Exposure } from "./exposure.js";
import type { AgentType, ChartSetting, InventoryObject } from "./inventory.js";
import type { Side } from "./location.js";
import { UNSEEN } from "./network.js";
import type { Place, Problem } from "./problem.js";
import type { Prose } from "./prose.js";
import type { Change } from "./review.js";
import type { DependencySetting } from "./setting.js";
import type { Subject } from "./subject.js";
import type { Tool, ToolClass } from "./tool.js";

/** What rules may ask about a change, besides the traits of its capability. */
export const NO_CHANGE_TRAITS = {
  ...UNSEEN,
  ...NO_TRAITS,
  capability: "" as ChangedCapability,
  firstUse: false,
  used: false,
  sameEndpoint: false,
  wasInvalid: false,
};

/** The facts of a change, from which `describe/` words it. */
type Detail =
  | { readonly type: "grant-added" | "grant-removed"; readonly grant: Grant }
  | { readonly type: "grant-changed"; readonly before: Grant; readonly grant: Grant }
  | {
      readonly type: "tool";
      readonly kind: ToolChangeKind;
      readonly tool: Tool;
      readonly had?: Tool;
      /** For all tools of a server: the names that the other side lists. */
      readonly listed?: readonly string[];
      /** In the saved list, before and after. */
      readonly descriptions?: readonly [string, string];
    }
  | { readonly type: "object-added" | "object-removed"; readonly object: InventoryObject }
  | { readonly type: "setting"; readonly before?: DependencySetting; readonly after?: DependencySetting }
  | { readonly type: "dependency-added" | "dependency-removed"; readonly owner: Subject }
  | { readonly type: "renamed"; readonly former: Subject }
  | { readonly type: "agent-type"; readonly before: AgentType; readonly after: AgentType }
  /** Here and below, secret values are hidden. */
  | { readonly type: "field"; readonly before: unknown; readonly after: unknown }
  | {
      readonly type: "unreadable";
      readonly apiVersion: string;
      /** The fields that differ. Undefined for a new object. */
      readonly fields?: readonly string[];
      readonly before: unknown;
      readonly after: unknown;
    }
  | { readonly type: "problem"; readonly problem: Problem }
  | { readonly type: "secret"; readonly event: "added" | "changed" | "removed" }
  | { readonly type: "chart-setting"; readonly before: ChartSetting; readonly after: ChartSetting }
  | { readonly type: "chart-value"; readonly before?: DependencySetting; readonly after?: DependencySetting }
  | { readonly type: "first-values"; readonly keys: readonly string[] }
  | { readonly type: "exposure"; readonly exposure: Exposure }
  | {
      readonly type: "exposure-guard";
      readonly service: Subject;
      readonly before?: DependencySetting;
      readonly after?: DependencySetting;
    }
  | { readonly type: "chart-version"; readonly before: string; readonly after: string }
  | { readonly type: "environment" }
  | {
      readonly type: "own-file";
      readonly event: "added" | "edited" | "removed";
      readonly texts?: readonly [string, string];
    }
  | {
      readonly type: "tool-list";
      readonly event: "added" | "edited" | "removed";
      readonly lowered: readonly {
        readonly name: string;
        readonly before: ToolClass;
        readonly after: ToolClass;
      }[];
    }
  /** `before` and `after` are as they are written. */
  | {
      readonly type: "settings-key";
      readonly key: readonly string[];
      readonly before: unknown;
      readonly after: unknown;
    }
  | { readonly type: "broken-settings"; readonly error: Prose };

/** A change before it is rated and worded. */
export type Difference = Detail &
  Pick<Change, "subject" | "item" | "direction"> & {
    readonly kind: ChangeKind;
    readonly affects?: readonly Subject[];
    /** For what is not kagent's: one agent that depends on it, and the object of kagent's through which it does. */
    readonly path?: readonly Subject[];
    readonly at: Place;
    readonly side: Side;
    readonly traits?: Partial<typeof NO_CHANGE_TRAITS>;
    /** All that an approval of it is bound to, besides its kind, subject and item. */
    readonly content: unknown;
    /** For a key of the settings: the edit of the whole file, as earlier releases recorded its approval. */
    readonly wholeFile?: { readonly content: unknown };
    /** It edits the organisation's policy, and so needs the strictest approvers whatever its risk. */
    readonly editsPolicy?: boolean;
  };

export const NOT_ANALYSED = { kind: "not-analysed", direction: "neutral" } as const;

export function toolOf(change: Difference): Tool | undefined {
  return change.type === "tool" ? change.tool : undefined;
}
