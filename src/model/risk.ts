export const RISKS = ["none", "low", "medium", "high", "critical"] as const;
export type Risk = (typeof RISKS)[number];

export const SEVERITIES = ["note", "warning", "error"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Negative when `a` is the lower risk. */
export function compareRisk(a: Risk, b: Risk): number {
  return RISKS.indexOf(a) - RISKS.indexOf(b);
}

/** Negative when `a` is the milder severity. */
export function compareSeverity(a: Severity, b: Severity): number {
  return SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);
}

export function highestRisk(risks: readonly Risk[]): Risk {
  return risks.reduce((highest, risk) => (compareRisk(risk, highest) > 0 ? risk : highest), "none");
}
