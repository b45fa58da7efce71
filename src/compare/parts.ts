import type { Difference } from "../model/difference.js";
import { grantsOfKind, settingsOfObject, type InventoryObject } from "../model/inventory.js";
import { partsOf } from "../model/subject.js";
import type { Comparison, Pair } from "./comparison.js";
import { settingChange, settingEdits } from "./settings.js";

const REFERENCES = new Map([
  ["AgentTemplate", "template.ref"],
  ["Harness", "harnessRef"],
  ["EgressPolicy", "egressPolicyRefs"],
]);

/** The fields that no reader consumed in an agent's template, Harness and policies. */
export function partFieldChanges(before: InventoryObject, after: InventoryObject): Difference[] {
  return settingEdits(settingsOfObject(before), settingsOfObject(after)).map((edit) => ({
    ...settingChange(after.subject, edit),
    kind: "field-changed",
    direction: "neutral",
    traits: {},
  }));
}

/** A part that we cannot see gives no capability to compare, so naming it is the change. A policy can only add. */
export function unseenPartChanges({ head }: Comparison, { before, after }: Pair): Difference[] {
  return after.dependsOn.flatMap((subject): Difference[] => {
    if (head.get(subject) || before?.dependsOn.includes(subject)) return [];
    const { kind, name, otherGroup } = partsOf(subject);
    const [item, fromPolicy] = [REFERENCES.get(kind), kind === "EgressPolicy"];
    const isSubAgent = grantsOfKind(after, "delegation").some(({ target }) => target === subject);
    if (!otherGroup || !item || isSubAgent || (!before && !fromPolicy)) return [];
    return [
      {
        type: "field",
        kind: "field-changed",
        subject: after.subject,
        item,
        direction: fromPolicy ? "wider" : "neutral",
        before: undefined,
        after: name,
        at: after.at,
        side: "head",
        traits: { fromPolicy },
        content: subject,
      },
    ];
  });
}
