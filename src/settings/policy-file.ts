import * as z from "zod";
import { nearest } from "../model/nearest.js";
import { code, codeList } from "../model/prose.js";
import { Settings, Waiver } from "./settings.js";

export const POLICY_PATH = "policy.yml";
export const POLICY_RULES_FOLDER = "rules/";

const KEYS = Object.keys(Settings.shape);

const RepositoryPattern = z
  .string()
  .regex(/^(\*|[\w.*-]+\/[\w.*-]+)$/, "write OWNER/NAME, where * matches anything");

const AllowedKey = z.string().superRefine((name, context) => {
  const [first = ""] = name.split(".");
  if (KEYS.includes(first)) return;
  const meant = nearest(first, KEYS);
  const hint = meant ? `did you mean ${code(meant)}?` : `the keys are ${codeList(KEYS, 20)}`;
  context.addIssue({ code: "custom", message: `${code(first)} is not a key of the settings; ${hint}` });
});

/** What the policy may say for all repositories, or for some. */
export const PolicySettings = Settings.extend({
  allow: z
    .array(AllowedKey)
    .default([])
    .describe(
      "The keys with which a repository may loosen the policy, such as `trustedHosts` or `approvals.high`.",
    ),
  waivers: z
    .array(
      Waiver.extend({
        repository: RepositoryPattern.optional().describe("Only in the repositories that match."),
      }),
    )
    .default([]),
});
export type PolicySettings = z.infer<typeof PolicySettings>;

export const PolicyFile = PolicySettings.extend({
  together: z
    .array(z.array(RepositoryPattern).min(1))
    .default([])
    .describe("Groups of repositories that deploy together."),
  repositories: z
    .array(PolicySettings.extend({ match: RepositoryPattern }))
    .default([])
    .describe("Every entry that matches a repository is laid over the other keys, in order."),
});
export type PolicyFile = z.infer<typeof PolicyFile>;
