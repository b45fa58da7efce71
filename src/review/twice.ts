import type { Side } from "../model/location.js";
import type { Problem } from "../model/problem.js";
import { withoutGroup } from "../model/subject.js";
import type { Organisation } from "../settings/organisation.js";
import type { BaseConfig, BaseConfigs } from "./base-config.js";
import { isOverruled, stricterOf, type Judgement } from "./judgement.js";
import { reviewPart } from "./part.js";

/** A private policy's reasons are not for every reader. */
function withoutReasons(judgement: Judgement, { loaded }: BaseConfigs): Judgement {
  const own = new Set(loaded.settings.waivers.map(({ reason }) => reason));
  const changes = judgement.changes.map((entry) => {
    const { waived, change, environment } = entry;
    if (!waived || own.has(waived.reason)) return entry;
    const { rule, until } = waived;
    const subject = withoutGroup(change.subject ?? "*");
    return {
      ...entry,
      waived: { rule, subject, environment, until, reason: "by the organisation's policy" },
    };
  });
  return { ...judgement, changes };
}

/**
 * Under a policy, a pull request is judged with the repository's allowed keys and again with all of them. So no key needs
 * logic of its own to keep it from loosening anything.
 */
export function judgeTwice(
  { policy }: Organisation,
  configs: BaseConfigs,
  overruled: Readonly<Record<Side, readonly Problem[]>>,
  existing: boolean,
  judge: (config: BaseConfig) => Judgement,
): Judgement {
  const own = judge(configs.own);
  if (!policy) return own;
  const floor = configs.floor === configs.own ? own : judge(configs.floor);
  const joined = floor === own ? own : stricterOf(floor, own);
  // A looser setting is news when it is written, and whenever it would have made a difference.
  const base = floor !== own && isOverruled(floor, own) ? [] : overruled.base;
  const notes = reviewPart(
    configs.floor.policy,
    { differences: [], problems: { ...overruled, base } },
    existing,
  );
  return {
    ...(policy.private ? withoutReasons(joined, configs) : joined),
    findings: [...joined.findings, ...notes.findings],
    gate: { ...joined.gate, hasFloor: true },
  };
}
