import { lazy } from "../model/collections.js";
import { readData, ruleIds } from "./data.js";
import { RuleFile, type Rule } from "./rule-file.js";

export const builtInRules = lazy((): readonly Rule[] =>
  ruleIds().map((id) => ({ id, ...RuleFile.parse(readData(id)) })),
);
