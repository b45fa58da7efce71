import { pitfallCatalogue } from "../../../catalogue/pitfalls.js";
import type { PitfallCause } from "../../../model/causes/pitfalls.js";
import type { KeyPath } from "../../../model/location.js";
import type { Problem } from "../../../model/problem.js";
import { isWithin, unlessPinned } from "../../chart/behaviour.js";
import type { Shaped } from "../../chart/release.js";
import { keysMatching, valueProblem } from "./value-paths.js";

function refused(shaped: Shaped, keys: KeyPath, cause: PitfallCause, atMost = unlessPinned(shaped)): Problem {
  return valueProblem(shaped, "chart-value-refused", keys, cause, atMost);
}

function removedValues(shaped: Shaped): Problem[] {
  return pitfallCatalogue()
    .removedValues.filter((row) => isWithin(shaped.version, row))
    .flatMap(({ path, from, use }) =>
      keysMatching(shaped.values, path).map((keys) =>
        refused(shaped, keys, { type: "value-removed", path: keys.join("."), removedIn: from, use }),
      ),
    );
}

/** Values with which the chart does not render, so that nothing is installed or upgraded. */
export function refusedValues(shaped: Shaped): Problem[] {
  return removedValues(shaped);
}
