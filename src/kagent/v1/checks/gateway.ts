import { parseAddress } from "../../../cluster/address.js";
import type { ClusterObject } from "../../../cluster/cluster.js";
import { groupBy, unique } from "../../../model/collections.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import type { Setting } from "../../v0/read/common.js";
import type { ModelSpec } from "../../v0/read/model.js";
import type { RemoteServerSpec } from "../../v0/read/servers.js";
import { fullOrigin } from "../capabilities/origins.js";
import type { CompiledAgent } from "../resolve/agent.js";
import { failure, pastSandboxLimit, type PartProblem, type Spot, type Use } from "./part-problem.js";

// The gateway adds credentials by origin and header, so it can hold only one for each.

const MOST_ORIGINS = 256;
/** More than a template may bind. It keeps an oversized policy from costing the square of its length. */
const MOST_COMPARED = 64;

/** Where a provider takes its key, if not in `Authorization`. */
const KEY_HEADERS = new Map([
  ["Anthropic", "x-api-key"],
  ["AzureOpenAI", "api-key"],
  ["Foundry", "api-key"],
  ["Gemini", "x-goog-api-key"],
]);

interface Credential {
  readonly header: string;
  readonly identity: string;
  /** For a model's key, whose header we only infer. */
  readonly provider?: string;
}

/** A model, a server, or a policy's destination. */
interface Client {
  readonly object: ClusterObject;
  readonly url: string;
  readonly passthrough: boolean;
  readonly credentials: readonly Credential[];
  readonly spot: Spot;
}

/** Literal and ConfigMap headers are plain configuration. */
function credentialsOf(
  headers: readonly Pick<Setting, "name" | "source" | "actorJwt">[],
  provider?: string,
): Credential[] {
  return headers.flatMap(({ name, source, actorJwt }) => {
    const identity = source?.subject.startsWith("Secret/")
      ? `${source.subject} ${source.key ?? ""}`
      : actorJwt?.audiences.join(" ");
    return identity === undefined ? [] : [{ header: name.toLowerCase(), identity, provider }];
  });
}

function clientOf({ object, spec, namedAt: spot }: Use<ModelSpec | RemoteServerSpec>): Client {
  const client = { object, spot, passthrough: spec.passthrough !== undefined };
  if (spec.is === "remote-server")
    return { ...client, url: spec.url.name, credentials: credentialsOf(spec.headers) };
  const key = { name: KEY_HEADERS.get(spec.provider) ?? "authorization", source: spec.apiKey };
  return {
    ...client,
    url: spec.endpoint.name,
    credentials: credentialsOf([key, ...spec.headers], spec.provider),
  };
}

function policyClients({ policies }: CompiledAgent): Client[] {
  return policies.flatMap(({ object, spec }) =>
    spec.destinations.map(({ origin, credential }) => ({
      object,
      url: origin.name,
      passthrough: false,
      credentials: credential
        ? credentialsOf([{ ...credential, name: credential.header, source: credential.secret }])
        : [],
      spot: { holder: object, keys: credential?.keys ?? origin.keys },
    })),
  );
}

function clashOf(first: Client, second: Client, host: string): PartProblem[] {
  const isPolicy = second.object.kind === "EgressPolicy";
  const isSameOrigin = fullOrigin(first.url) === fullOrigin(second.url);
  // The documentation says "host name" and the source says origin, so another port or scheme only warns.
  const isCertain =
    isSameOrigin && !isPolicy && [first, second].every(({ object }) => object.provenance !== "assumed");
  const between = [first.object.subject, second.object.subject] as const;
  const problem = (header: string | undefined, isKnown = true): PartProblem => ({
    ...second.spot,
    ...failure(isCertain && isKnown),
    key: [host, header, ...between.toSorted()].join(" "),
    cause: { type: "credential-clash", host, header, between },
  });
  if (isPolicy && (!isSameOrigin || second.credentials.length === 0)) return [];
  if (isSameOrigin && first.passthrough !== second.passthrough) return [problem(undefined)];
  return second.credentials.flatMap(({ header, identity, provider }) => {
    const other = first.credentials.find((each) => each.header === header && each.identity !== identity);
    return other
      ? [problem(header, other.provider === provider && !hasPlaceholder(identity + other.identity))]
      : [];
  });
}

export function gatewayProblems(
  agent: CompiledAgent,
  uses: readonly Use<ModelSpec | RemoteServerSpec>[],
): PartProblem[] {
  // Policies come last, since theirs is the credential that loses.
  const clients = [...uses.map(clientOf), ...policyClients(agent)].filter(({ url }) => url !== "");
  const origins = unique(clients.map(({ url }) => fullOrigin(url))).length;
  const selection = { holder: agent.object, keys: ["spec", "egressPolicyRefs"] };
  return [
    ...pastSandboxLimit(selection, "origins", origins, MOST_ORIGINS, false),
    ...[...groupBy(clients, ({ url }) => parseAddress(url).host)].flatMap(([host, sharing]) =>
      sharing.flatMap((second, index) => {
        const problems = sharing
          .slice(0, Math.min(index, MOST_COMPARED))
          .flatMap((first) => clashOf(first, second, host));
        return problems.find(({ rejectsAgent }) => rejectsAgent) ?? problems.slice(0, 1);
      }),
    ),
  ];
}
