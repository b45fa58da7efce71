import { compareText, groupBy, unique, uniqueBy } from "../model/collections.js";
import type { Labels, Requirement } from "../model/network.js";
import { listAt, textAt, textMapAt, textsAt } from "../model/values.js";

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

export function meetsAll(requirements: readonly Requirement[], labels: Labels): boolean {
  return requirements.every((requirement) => meets(requirement, labels));
}

export function selects(selector: unknown, labels: Labels): boolean {
  return meetsAll(requirementsOf(selector), labels);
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

const MOST_COMBINATIONS = 100;

/** Finds the items whose selectors match some labels, in their order, without trying each. */
export function selectorIndex<Item>(
  items: readonly Item[],
  selectorOf: (item: Item) => readonly Requirement[],
): (labels: Labels) => Item[] {
  const entries = items.flatMap((item, order) => {
    const requirements = selectorOf(item);
    const exact = requirements
      .filter(({ operator }) => operator === "In")
      .sort((a, b) => compareText(a.key, b.key));
    const used =
      exact.reduce((product, { values }) => product * values.length, 1) > MOST_COMBINATIONS ? [] : exact;
    const combinations = used.reduce(
      (all, { values }) => all.flatMap((start) => values.map((value) => `${start}\0${value}`)),
      [""],
    );
    const keys = used.map(({ key }) => key);
    return unique(combinations).map((values) => ({
      item,
      order,
      requirements,
      keys,
      id: keys.join() + values,
    }));
  });
  const byId = groupBy(entries, ({ id }) => id);
  const shapes = uniqueBy(entries, ({ keys }) => keys.join()).map(({ keys }) => keys);
  return (labels) =>
    shapes
      .flatMap((keys) => byId.get(keys.join() + keys.map((key) => `\0${labels[key] ?? ""}`).join("")) ?? [])
      .filter(({ requirements }) => meetsAll(requirements, labels))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
}
