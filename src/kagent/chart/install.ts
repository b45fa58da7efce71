import { LRUCache } from "lru-cache";
import type { ChartRelease } from "../../deploy/deployment.js";
import type { Generation } from "../../model/inventory.js";
import { fileLine, type Problem } from "../../model/problem.js";
import { subjectOf } from "../../model/subject.js";
import { SETTINGS_PATH, type Settings } from "../../settings/settings.js";
import { v0Particulars } from "../v0/chart/install.js";
import { chartPitfalls } from "../v0/pitfalls/chart.js";
import { v1Particulars } from "../v1/chart/install.js";
import { V1_GROUP } from "../v1/kinds.js";
import { spanOf } from "./behaviour.js";
import { extraObjects } from "./extra-objects.js";
import type { Installation } from "./installation.js";
import { chartAccounts, openServices } from "./pods.js";
import { shape } from "./release.js";
import { servedTools } from "./tool-server.js";
import { chartVersion, generationOf, nearestKnown } from "./version.js";

function versionNote({ versionAt }: ChartRelease, written: string, version: string): Problem {
  return {
    rule: "chart-version-assumed",
    subject: null,
    key: written,
    cause: { type: "chart-version-assumed", written, reviewedAs: nearestKnown(version) },
    at: versionAt,
  };
}

function installAs(
  generation: Generation,
  release: ChartRelease,
  written: string,
  assumed: boolean,
): Installation {
  const taken = chartVersion(written, generation);
  const { version, exact, isPinned, newerThanKnown } = taken;
  const shaped = shape(release, taken);
  const { mainNamespace, toolsHost } = shaped;
  const isKnown = generationOf(release.version) === generation && !newerThanKnown;
  const { server, objects, ...particulars } =
    generation === 1 ? v1Particulars(shaped, isKnown, assumed) : v0Particulars(shaped, isKnown, assumed);
  const patch = release.postRender ?? ((unpatched) => ({ objects: unpatched, problems: [] }));
  const extra = extraObjects(shaped);
  const [own, added] = [patch(objects), patch(extra.objects)];
  return {
    ...particulars,
    assumed,
    generation,
    isAlone: false,
    version,
    versionKnown: written !== "",
    isPinned,
    newerThanKnown,
    at: release.versionAt,
    namespace: mainNamespace,
    defaultRuntime: spanOf(shaped, "go-by-default") ? "go" : "python",
    objects: own.objects,
    extraObjects: added.objects,
    toolServer: {
      server,
      service: subjectOf({ kind: "Service", namespace: release.namespace, name: toolsHost }),
      serviceAccount: subjectOf({ kind: "ServiceAccount", namespace: release.namespace, name: toolsHost }),
      tools: servedTools(shaped, generation),
    },
    openServices: openServices(shaped),
    accounts: chartAccounts(shaped),
    problems: [
      ...own.problems,
      ...added.problems,
      ...extra.problems,
      ...(generation === 0 ? chartPitfalls(shaped, server) : []),
      ...(exact ? [] : [versionNote(release, written, version)]),
    ],
  };
}

/**
 * With no release, the chart's defaults are assumed, as far as the settings do not say otherwise. A 1.x chart is
 * assumed only where there are 1.0 objects to judge. A release that may be of either generation stands for both.
 */
function installationOf(
  found: readonly ChartRelease[],
  hasV1Objects: boolean,
  { kagent }: Settings,
): Installation {
  const absent = {
    name: kagent.release,
    namespace: kagent.namespace,
    version: "",
    versionAt: fileLine(SETTINGS_PATH),
    values: [],
  };
  const versionOf = ({ version }: ChartRelease): string => version || (kagent.version ?? "");
  const generation = (release: ChartRelease): Generation | undefined => generationOf(versionOf(release));
  const as = (wanted: Generation, release: ChartRelease, assumed: boolean): Installation =>
    installAs(wanted, release, (generation(release) ?? wanted) === wanted ? versionOf(release) : "", assumed);
  const [early, late] = [
    found.find((each) => generation(each) !== 1),
    found.find((each) => generation(each) === 1),
  ];
  if (late && !early) return { ...as(1, late, false), isAlone: true };
  const isSurelyEarly = early !== undefined && generation(early) === 0;
  const own = as(0, early ?? absent, !early);
  // Settings that name 1.x prove no release, so a 0.x object may only be newer than we know.
  const named =
    !early && generation(absent) === 1
      ? { version: chartVersion(versionOf(absent), 1).version, newerThanKnown: true }
      : {};
  const v0 = { ...own, ...named, isAlone: isSurelyEarly && !late };
  if (!late && !hasV1Objects && v0.extraObjects.every(({ group }) => group !== V1_GROUP)) return v0;
  const beside = as(1, late ?? (isSurelyEarly ? absent : (early ?? absent)), !late);
  return { ...v0, runtimeDefaults: beside.runtimeDefaults, beside };
}

const assumedInstallations = new LRUCache<string, Installation>({ max: 16 });

/** Most repositories hold no release, so reviews share what is assumed for them. */
export function install(
  found: readonly ChartRelease[],
  hasV1Objects: boolean,
  settings: Settings,
): Installation {
  if (found.length > 0) return installationOf(found, hasV1Objects, settings);
  const key = JSON.stringify([hasV1Objects, settings.kagent]);
  const installation = assumedInstallations.get(key) ?? installationOf(found, hasV1Objects, settings);
  assumedInstallations.set(key, installation);
  return installation;
}
