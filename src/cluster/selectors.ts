import { code, type Prose } from "../model/prose.js";
import { listAt, textAt, textMapAt, textsAt } from "../model/values.js";

export type Labels = Readonly<Record<string, string>>;

export interface Requirement {
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
}

/** A Kubernetes label selector as one list. An empty list matches everything. */
export function requirementsOf(selector: unknown): Requirement[] {
  return [
    ...Object.entries(textMapAt(selector, "matchLabels")).map(([key, value]) => ({
      key,
      operator: "In",
      values: [value],
    })),
    ...listAt(selector, "matchExpressions").map((expression) => ({
      key: textAt(expression, "key"),
      operator: textAt(expression, "operator"),
      values: textsAt(expression, "values").sort(),
    })),
  ];
}

export function isValid({ operator, values }: Requirement): boolean {
  return values.length > 0
    ? operator === "In" || operator === "NotIn"
    : operator === "Exists" || operator === "DoesNotExist";
}

export function meets(requirement: Requirement, labels: Labels): boolean {
  const { key, operator, values } = requirement;
  const has = Object.hasOwn(labels, key) && (values.length === 0 || values.includes(labels[key] ?? ""));
  return isValid(requirement) && has === (operator === "In" || operator === "Exists");
}

export function selects(selector: unknown, labels: Labels): boolean {
  return requirementsOf(selector).every((requirement) => meets(requirement, labels));
}

function implies(strict: Requirement, loose: Requirement): boolean {
  if (strict.key !== loose.key || !isValid(loose)) return false;
  if (strict.operator === "In") return strict.values.every((value) => meets(loose, { [strict.key]: value }));
  if (strict.operator === "DoesNotExist") return meets(loose, {});
  return strict.operator === loose.operator && loose.values.every((value) => strict.values.includes(value));
}

/** Whether all that `inner` matches is sure to match `outer`. */
export function isWithin(inner: readonly Requirement[], outer: readonly Requirement[]): boolean {
  return outer.every((loose) => inner.some((strict) => implies(strict, loose)));
}

/** As kubectl's `--selector` writes it. */
function formatRequirement({ key, operator, values }: Requirement): string {
  if (operator === "In" && values.length === 1) return `${key}=${values.join()}`;
  if (values.length === 0 && /^(Exists|DoesNotExist)$/.test(operator))
    return operator === "Exists" ? key : `!${key}`;
  return `${key} ${operator.toLowerCase()} (${values.join(",")})`;
}

export function describeSelector(requirements: readonly Requirement[]): Prose {
  return code(requirements.map(formatRequirement).sort().join(", "));
}
