import PQueue from "p-queue";
import { lookUpRepositories, type RepositoryState } from "../../github/repositories.js";
import { compareText, uniqueBy } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { linkedPatterns, matchesRepository } from "../../settings/load-policy.js";
import type { Gate } from "../gate.js";
import type { MirroredOrganisation, MirroredRepository, PolicySummary } from "../reviewer.js";
import {
  fetchTip,
  NOT_FOUND,
  unread,
  UnreadRepository,
  type Fetchable,
  type Neighbours,
} from "./neighbours.js";

/** Another repository, as one under review sees it. It has a `tip` or an `error`. */
export interface Neighbour {
  readonly name: string;
  readonly private: boolean;
  readonly tip?: Fetchable;
  readonly error?: string;
}

/** Where the policy and the links of one repository stand. Plain JSON with no credentials. */
export interface Surroundings {
  readonly repository: string;
  readonly visibility: string;
  readonly policy: Neighbour & { readonly filesId?: string };
  readonly linked: readonly Neighbour[];
}

export type PolicyReader = Pick<Gate, "readPolicy" | "logError"> & { readonly neighbours: Neighbours };
type States = ReadonlyMap<string, RepositoryState | undefined>;

export interface FoundPolicy extends Partial<PolicySummary> {
  readonly state?: RepositoryState;
  readonly error?: UnreadRepository;
  /** What was looked up along with it. */
  readonly known: States;
}

const FETCHES_AT_ONCE = 8;
const READERS = ["private", "internal", "public"];

/** What is not known counts as private where it is quoted from, and as public where it is shown. */
export function hasFewerReaders(source: string | undefined, shownIn: string): boolean {
  const readers = READERS.includes(shownIn) ? READERS.indexOf(shownIn) : Infinity;
  return Math.max(READERS.indexOf(source ?? ""), 0) < readers;
}

function tipOf(state: RepositoryState | undefined): Fetchable | undefined {
  return state?.commit === undefined
    ? undefined
    : { id: state.id, url: state.url, megabytes: state.megabytes, commit: state.commit };
}

/** The same call looks up the repositories in `along`. */
export async function findPolicy(reader: PolicyReader, along: readonly string[] = []): Promise<FoundPolicy> {
  const { neighbours } = reader;
  const { policyName, client } = neighbours;
  const known = await lookUpRepositories(client, [policyName, ...along]);
  const state = known.get(policyName.toLowerCase());
  const tip = tipOf(state);
  let error = new UnreadRepository(policyName, state ? "its repository is empty" : NOT_FOUND);
  try {
    if (tip) return { state, known, ...(await reader.readPolicy(await fetchTip(neighbours, tip))) };
  } catch (cause) {
    error = unread(policyName, cause);
  }
  reader.logError(error);
  return { state, known, error };
}

/** Those spelt out in full, and the listed ones that match. */
export async function namesMatching(
  patterns: readonly string[],
  listNames: Neighbours["listNames"],
): Promise<string[]> {
  const spelt = patterns.filter((pattern) => !pattern.includes("*"));
  const listed = spelt.length < patterns.length ? await listNames() : [];
  return [...listed.filter((name) => matchesRepository(patterns, name)), ...spelt];
}

function surroundingsOf(
  own: RepositoryState,
  { state, filesId, error }: FoundPolicy,
  policyName: string,
  links: readonly (readonly [string, RepositoryState | undefined])[],
): Surroundings {
  const seen = (name: string, other: RepositoryState | undefined): Neighbour => ({
    name: other?.name ?? name,
    private: hasFewerReaders(other?.visibility, own.visibility),
    ...(other ? { tip: tipOf(other) } : { error: NOT_FOUND }),
  });
  const linked = links
    // An empty repository deploys nothing.
    .filter(([, other]) => !other || (other.id !== own.id && !other.archived && other.commit))
    .map(([name, other]) => seen(name, other));
  return {
    repository: own.name,
    visibility: own.visibility,
    policy: { ...seen(policyName, state), filesId, ...(error && { tip: undefined, error: error.why }) },
    linked: uniqueBy(linked, ({ name }) => name.toLowerCase()).sort((a, b) => compareText(a.name, b.name)),
  };
}

/** By the names given, but for those that have gone. It fetches no linked repository. */
export async function locateAll(
  { client, listNames, policyName }: Neighbours,
  policy: FoundPolicy,
  repositories: readonly string[],
): Promise<Map<string, Surroundings>> {
  const { together = [], known } = policy;
  const links = new Map<string, string[]>();
  for (const name of repositories)
    links.set(name, await namesMatching(linkedPatterns({ together }, name), listNames));
  const unknown = [...links].flat(2).filter((name) => !known.has(name.toLowerCase()));
  const states = new Map([...known, ...(await lookUpRepositories(client, unknown))]);
  return new Map(
    [...links].flatMap(([name, others]) => {
      const own = states.get(name.toLowerCase());
      const found = others.map((other) => [other, states.get(other.toLowerCase())] as const);
      return own ? [[name, surroundingsOf(own, policy, policyName, found)] as const] : [];
    }),
  );
}

/** Undefined when the repository's owner has no policy. */
export async function locate(gate: Gate): Promise<Surroundings | undefined> {
  const { neighbours, api } = gate;
  if (!neighbours) return undefined;
  const asked = `${api.owner}/${api.repo}`;
  const policy = await findPolicy({ ...gate, neighbours }, [asked]);
  // The engine takes this one's policy from the base, and would not miss the links.
  if (policy.error && policy.state?.id === gate.repositoryId) throw policy.error;
  // `together` goes by the name that it has now, which a job may not.
  const own = policy.known.get(asked.toLowerCase());
  if (own?.id !== gate.repositoryId)
    throw new InputError("GitHub no longer knows this repository by its name.");
  const known = new Map([...policy.known, [own.name.toLowerCase(), own]]);
  return (await locateAll(neighbours, { ...policy, known }, [own.name])).get(own.name);
}

/** Fetches what the mirrors lack. A linked repository that fails is passed on with the cause. */
export async function openSurroundings(
  { logError }: Gate,
  neighbours: Neighbours,
  { repository, policy, linked }: Surroundings,
): Promise<MirroredOrganisation> {
  async function open({ tip, ...other }: Neighbour): Promise<MirroredRepository> {
    try {
      return tip ? { ...other, at: await fetchTip(neighbours, tip) } : other;
    } catch (cause) {
      const error = unread(other.name, cause);
      logError(error);
      return { ...other, error: error.why };
    }
  }
  const fetches = new PQueue({ concurrency: FETCHES_AT_ONCE });
  try {
    return {
      repository,
      policy: await open(policy),
      linked: await fetches.addAll(linked.map((other) => () => open(other))),
    };
  } finally {
    // The mirrors are ours only until the job ends.
    await fetches.onIdle();
  }
}
