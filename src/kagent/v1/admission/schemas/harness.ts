import * as z from "zod";
import { listAt, valueAt, type Fields } from "../../../../model/values.js";
import { positive } from "../../../admission/fields.js";
import { broken, inFormat, needed, withRules, type SchemaProblem } from "../../../admission/schema-problem.js";
import { atLeastOne, atMostOne, Digest, distinct, filled, LocalRef, ModelRef, needs, PolicyRefs } from "./common.js";

const SANDBOX_FIELDS = {
  env: distinct(z.array(z.strictObject({ name: filled, value: z.string() })).max(100), "name").optional(),
  substrate: z.strictObject({
    workerPoolRef: LocalRef,
    snapshotPolicy: z.strictObject({ location: z.string().regex(/^[^\s]+$/, inFormat("no-space")) }),
  }),
};

const Compaction = withRules(
  z.strictObject({
    compactionInterval: positive,
    tokenThreshold: positive,
    eventRetentionSize: positive,
    overlapSize: z.int().min(0).optional(),
    summarizer: z
      .strictObject({
        modelConfigRef: ModelRef.optional(),
        promptTemplate: filled
          .refine((prompt) => prompt.includes("{conversation_history}"), inFormat("summary-prompt"))
          .optional(),
      })
      .optional(),
  }),
  atLeastOne("compactionInterval", "tokenThreshold"),
  needs("tokenThreshold", "eventRetentionSize"),
  needs("eventRetentionSize", "tokenThreshold"),
  needs("overlapSize", "compactionInterval"),
);

function byoHasProgram({ byo, workload }: Fields): SchemaProblem[] {
  const isComplete = valueAt(workload, "image") !== undefined && listAt(workload, "command").length > 0;
  return byo === undefined || isComplete ? [] : [broken(["byo"], "byo-needs-program")];
}

const noFields = z.strictObject({}).optional();

export const HarnessSchema = withRules(
  z.strictObject({
    kagent: z
      .strictObject({
        memory: z.strictObject({ modelConfigRef: ModelRef, ttlDays: positive }).optional(),
        compaction: Compaction.optional(),
      })
      .optional(),
    claude: noFields,
    codex: noFields,
    byo: noFields,
    workload: z
      .strictObject({
        image: Digest.optional(),
        command: z.array(z.string()).max(32).optional(),
        args: z.array(z.string()).max(64).optional(),
      })
      .optional(),
    ...SANDBOX_FIELDS,
  }),
  (spec) => (["kagent", "claude", "codex", "byo"].some((name) => name in spec) ? [] : [needed("kagent", "runtime-needed")]),
  atMostOne("kagent", "claude", "codex", "byo"),
  byoHasProgram,
);

export const SandboxTemplateSchema = z.strictObject({
  workload: z.strictObject({ image: Digest }),
  egressPolicyRefs: PolicyRefs,
  ...SANDBOX_FIELDS,
});
