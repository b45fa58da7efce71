import compare from "semver/functions/compare.js";
import coerce from "semver/functions/coerce.js";
import valid from "semver/functions/valid.js";
import maxSatisfying from "semver/ranges/max-satisfying.js";
import { chartCatalogue } from "../../catalogue/chart.js";

export interface ChartVersion {
  readonly version: string;
  /** The text named one release that is within the catalogue's span. */
  readonly exact: boolean;
  readonly newerThanKnown: boolean;
}

/** kagent's `beta10` follows `beta9`, though semver sorts it before. */
export function isAtLeast(version: string, least: string): boolean {
  const numbered = (text: string): string => text.replace(/-([a-z]+)(\d+)$/, "-$1.$2");
  return compare(numbered(version), numbered(least)) >= 0;
}

function minorOf(version: string): string {
  return `${version.split(".", 2).join(".")}.0`;
}

export function chartVersion(written: string): ChartVersion {
  const { versions } = chartCatalogue();
  const [oldest = "", newest = ""] = [versions[0], versions.at(-1)];
  const exact = valid(written.trim().replace(/^=/, ""));
  const inRange = maxSatisfying(versions, written, { includePrerelease: true });
  const version =
    exact ?? inRange ?? (/^\W*v?\d+\.\d/.test(written) ? coerce(written)?.version : undefined) ?? newest;
  // Patch releases of the newest line are taken to match it.
  const newerThanKnown = !isAtLeast(minorOf(newest), minorOf(version));
  return { version, exact: exact !== null && !newerThanKnown && isAtLeast(version, oldest), newerThanKnown };
}

export function nearestKnown(version: string): string {
  const { versions } = chartCatalogue();
  return versions.findLast((known) => isAtLeast(version, known)) ?? versions[0] ?? version;
}
