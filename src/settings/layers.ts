import { listAt, recordAt, textAt, textsAt, type Fields } from "../model/values.js";
import { isAmong, isEnvironmentPaths, layOver, type Key } from "./keys.js";
import { matchesRepository, type LoadedPolicy } from "./load-policy.js";
import { POLICY_PATH } from "./policy-file.js";
import { Settings } from "./settings.js";

/** Settings as one place writes them. */
export interface Layer {
  readonly source: string;
  readonly written: Fields;
}

/** These only describe the layout, so every repository may set them. */
const LAYOUT = ["kagent", "charts", "riskLabel"];
const NOT_SETTINGS = ["together", "repositories", "match"];

export function without(written: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(written).filter(([name]) => !names.includes(name)));
}

function layerOf(source: string, written: Fields, repository: string | undefined): Layer {
  const all = listAt(written, "waivers");
  const waivers = all
    .filter(
      (each) => !textAt(each, "repository") || matchesRepository([textAt(each, "repository")], repository),
    )
    .map((each) => without(recordAt(each), ["repository"]));
  // An empty list would clear those below it.
  const own =
    all.length > 0 ? { ...without(written, ["waivers"]), ...(waivers.length > 0 && { waivers }) } : written;
  return { source, written: without(own, NOT_SETTINGS) };
}

/** What a policy says for one repository, lowest first. */
export function policyLayers(policy: Fields, repository: string | undefined): Layer[] {
  return [
    layerOf(POLICY_PATH, policy, repository),
    ...listAt(policy, "repositories").flatMap((entry) =>
      matchesRepository([textAt(entry, "match")], repository)
        ? layerOf(`${POLICY_PATH}, for ${textAt(entry, "match")}`, recordAt(entry), repository)
        : [],
    ),
  ];
}

export function stacked(layers: readonly Layer[]): Fields {
  return layers.reduce<Fields>((under, { written }) => layOver(under, written), {});
}

/** A repository's keys, laid over the policy. */
export function settingsOf(policy: readonly Layer[], own: Fields): Settings {
  const alone = without(stacked(policy), ["allow"]);
  return { ...Settings.parse(layOver(alone, own)), policyEnvironments: Settings.parse(alone).environments };
}

export function linkedEnvironmentsOf(
  { file, written }: LoadedPolicy,
  linked: readonly { readonly name: string }[],
): Settings["linkedEnvironments"] {
  if (file.repositories.every(({ environments }) => Object.keys(environments).length === 0)) return undefined;
  return Object.fromEntries(
    linked.map(({ name }) => [name, settingsOf(policyLayers(written, name), {}).environments]),
  );
}

/** Tells the keys with which a repository may loosen the policy. */
export function allowedBy(policy: readonly Layer[]): (key: Key) => boolean {
  const names = [...LAYOUT, ...textsAt(stacked(policy), "allow")];
  return (key) => isEnvironmentPaths(key) || isAmong(key, names);
}
