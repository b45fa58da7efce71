import compare from "semver/functions/compare.js";
import coerce from "semver/functions/coerce.js";
import valid from "semver/functions/valid.js";
import intersects from "semver/ranges/intersects.js";
import validRange from "semver/ranges/valid.js";
import maxSatisfying from "semver/ranges/max-satisfying.js";
import { chartCatalogue, v1ChartCatalogue } from "../../catalogue/chart.js";
import type { Generation } from "../../model/inventory.js";

export interface ChartVersion {
  readonly version: string;
  /** The text named one release that is within the catalogue's span. */
  readonly exact: boolean;
  /** The text named one release, known or not. */
  readonly isPinned: boolean;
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

/** Undefined when the text may stand for a release of either. */
export function generationOf(written: string): Generation | undefined {
  // Most repositories name no version, and semver's patterns for ranges are slow to compile.
  if (written === "") return undefined;
  const exact = valid(written.trim().replace(/^=/, ""));
  const range = exact ? null : validRange(written);
  if (range) {
    const [early, late] = [intersects(range, "0.x"), intersects(range, ">=1.0.0")];
    if (early && !range.startsWith(">=1.")) return late ? undefined : 0;
    if (late) return 1;
  }
  const major = /^\W*v?(\d+)\.\d/.exec(written)?.[1];
  return major === undefined ? undefined : major === "0" ? 0 : 1;
}

export function isV1Version(version: string): boolean {
  return !version.startsWith("0.");
}

function knownVersions(isOfV1: boolean): readonly string[] {
  return (isOfV1 ? v1ChartCatalogue() : chartCatalogue()).versions;
}

export function chartVersion(written: string, generation: Generation): ChartVersion {
  const versions = knownVersions(generation === 1);
  const [oldest = "", newest = ""] = [versions[0], versions.at(-1)];
  const exact = valid(written.trim().replace(/^=/, ""));
  const inRange = written && !exact ? maxSatisfying(versions, written, { includePrerelease: true }) : null;
  const named = /^\W*v?(\d+\.\d|[1-9])/.test(written) ? coerce(written)?.version : undefined;
  const version =
    exact ?? inRange ?? (named && isV1Version(named) === (generation === 1) ? named : undefined) ?? newest;
  // Patch releases of the newest line are taken to match it.
  const newerThanKnown = !isAtLeast(minorOf(newest), minorOf(version));
  return {
    version,
    exact: exact !== null && !newerThanKnown && isAtLeast(version, oldest),
    isPinned: exact !== null,
    newerThanKnown,
  };
}

export function nearestKnown(version: string): string {
  const versions = knownVersions(isV1Version(version));
  return versions.findLast((known) => isAtLeast(version, known)) ?? versions[0] ?? version;
}
