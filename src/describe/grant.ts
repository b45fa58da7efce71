import { TOKEN_HEADER, type DataKey, type Grant, type GrantOf, type Receiver } from "../model/capability.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import type { Flow } from "../model/review.js";
import { HIDDEN } from "../model/secrets.js";
import { nameOf, partsOf, withoutGroup, type Subject } from "../model/subject.js";
import { describePath, describeReceiver, describeSelector } from "./network.js";

export interface GrantText {
  /** Its name in a table: "header `X-Key` to `crm`". */
  readonly what: Prose;
  /** Its value in a table: "Secret `crm-key`". */
  readonly shown: Prose;
  /** Follows "X now " and "X no longer ". */
  readonly does: Prose;
  /** Follows "X ", where "no longer" would mislead. */
  readonly lost?: Prose;
  /** For the diagram. */
  readonly flow?: Flow;
}

const MODEL_ROLES = { main: "model", memory: "memory model", summarizer: "summarizer model" };
const PRIVILEGE_CAUSES = { skills: ", for its skills", executeCodeBlocks: ", for `executeCodeBlocks`" };

export function describeSource({ subject, key }: DataKey): Prose {
  const { kind, name } = partsOf(subject);
  return `${kind} ${code(name)}${key === undefined ? "" : `, key ${code(key)}`}`;
}

export function describeCommand(words: readonly string[]): Prose {
  return words.length > 0 ? code(words.join(" ")) : "the image's own";
}

function flowTo({ id, host, outside }: Receiver, carries: string): Flow {
  return { to: outside || !id ? host : withoutGroup(id), carries, outside };
}

/** For what is there, or is not. */
function present(verb: string, what: Prose): GrantText {
  return { what, shown: "yes", does: `${verb} ${what}` };
}

function forwarded({
  kind,
  header,
  by,
  shadowed,
  to,
}: GrantOf<"caller-token" | "forwarded-header">): GrantText {
  const what = `header ${code(header)} to ${describeReceiver(to)}`;
  if (header !== TOKEN_HEADER) {
    const flow = kind === "caller-token" ? flowTo(to, `caller's ${header}`) : undefined;
    return { what, shown: "the caller's value", does: `forwards the caller's ${what}`, flow };
  }
  return {
    what,
    shown: `the caller's token${shadowed ? ", behind a fixed header" : ""}`,
    does: `sends the caller's token to ${describeReceiver(to)} (${code(by)})${shadowed ? ", though a fixed header replaces it" : ""}`,
    flow: flowTo(to, "caller's token"),
  };
}

function endpoint(grant: GrantOf<"endpoint">): GrantText {
  const pointer = (what: Prose, shown: Prose): GrantText => ({ what, shown, does: `points at ${shown}` });
  if (grant.of === "service") {
    const pods = Object.entries(grant.selector).map(([key, value]) => `${key}=${value}`);
    const selected = pods.length > 0 ? `pods ${code(pods.sort().join(", "))}` : "endpoints set by hand";
    return pointer("target", grant.externalName ? code(grant.externalName) : selected);
  }
  const { url, to } = grant;
  if (grant.of === "service-url") return pointer("url", code(url));
  const alias =
    to.outside && !url.toLowerCase().includes(to.host.toLowerCase()) ? `, which is ${code(to.host)}` : "";
  if (grant.of !== "model") return pointer("URL", code(url) + alias);
  const shown = `${code(url)} (${code(grant.provider)})${grant.authUrl ? `, signing in at ${code(grant.authUrl)}` : ""}`;
  return {
    what: "where prompts go",
    shown: shown + alias,
    does: `sends prompts to ${alias ? code(to.host) : shown}`,
  };
}

function data(grant: GrantOf<"secret" | "variable" | "mount">): GrantText {
  if (grant.as === "variable") {
    const { item, source } = grant;
    const literal =
      grant.shown === undefined ? "a field of the pod" : grant.shown === null ? HIDDEN : code(grant.shown);
    const shown = source ? describeSource(source) : literal;
    return {
      what: `variable ${code(item)}`,
      shown,
      does: `sets variable ${code(item)} ${source ? "from" : "to"} ${shown}`,
    };
  }
  const source = describeSource(grant.source);
  switch (grant.as) {
    case "volume":
      return { ...present("mounts", source), shown: "mounted" };
    case "skills":
      return present("fetches skills with", source);
    case "authority":
      return { what: "certificate authority", shown: source, does: `trusts the CA in ${source}` };
    case "content":
      return { what: "content", shown: "not shown", does: "supplies other secret content" };
  }
}

function artifact({ role, name, traits }: GrantOf<"image" | "package">): GrantText {
  const shown = `${code(name)}${traits?.pinned ? "" : " (not pinned)"}`;
  return { what: role, shown, does: `runs ${role} ${shown}` };
}

const GRANT_WORDING: {
  readonly [Kind in Grant["kind"]]: (grant: GrantOf<Kind>, holderKind: string) => GrantText;
} = {
  server: ({ item, to }) => ({
    what: `tool calls to ${code(item)}`,
    shown: `go to ${code(to.host)}, outside`,
    does: `sends tool calls to ${code(to.host)}, outside the cluster`,
  }),
  header({ item, to, source, audiences, traits }) {
    const [what, shown] = [
      `header ${code(item)} to ${describeReceiver(to)}`,
      source
        ? describeSource(source)
        : audiences
          ? `the sandbox's token for ${codeList(audiences)}`
          : "a value in the manifest",
    ];
    const flow = traits?.credential
      ? flowTo(to, source ? `Secret ${nameOf(source.subject)}` : item)
      : undefined;
    return { what, shown, does: `sends ${what}, from ${shown}`, flow };
  },
  "api-key": ({ to, source }) => ({
    what: `API key to ${describeReceiver(to)}`,
    shown: describeSource(source),
    does: `sends the API key in ${describeSource(source)} to ${describeReceiver(to)}`,
    flow: flowTo(to, `Secret ${nameOf(source.subject)}`),
  }),
  "caller-token": forwarded,
  "forwarded-header": forwarded,
  endpoint,
  model({ role, name, config, to, member }) {
    const [what, whose] = [MODEL_ROLES[role], member === undefined ? "" : ` for sub-agent ${code(member)}`];
    const shown =
      code(name) +
      (config
        ? ` (${code(config.model)}${to?.host ? ` at ${code(to.host)}` : ""})`
        : " (which we cannot see)");
    const key = config?.apiKey && to?.outside ? `, with the key in ${describeSource(config.apiKey)}` : "";
    return { what: what + whose, shown, does: `uses ${what} ${shown}${whose}${key}` };
  },
  delegation({ item, target, visible, opaque, values }) {
    const own = visible ? " (BYO, so its tools are unknown)" : " (which we cannot see)";
    const below =
      opaque.length > 0 ? ` (and so to ${codeList(opaque.map(nameOf))}, whose tools are unknown)` : "";
    const name = code(item) + (opaque.includes(target) ? own : below);
    return {
      what: `sub-agent ${name}`,
      shown: values.length > 0 ? "one shared session" : "a fresh session each call",
      does: `delegates to ${name}`,
      flow: { to: withoutGroup(target), carries: "delegates", outside: false },
    };
  },
  prompt: ({ source, member, key }) => ({
    what:
      member === undefined
        ? "prompt"
        : `${key[0] === "description" ? "description" : "prompt"} of sub-agent ${code(member)}`,
    shown: source ? describeSource(source) : "in the manifest",
    does: "has a prompt",
  }),
  runtime: ({ runtime, isDefault }) => ({
    what: "runtime",
    shown: isDefault ? `not set (${code(runtime)} by default)` : code(runtime),
    does: `runs on ${code(runtime)}${isDefault ? " by default" : ""}`,
  }),
  skill: ({ item, source }) => ({
    what: `skill ${code(item)}`,
    shown: code(source),
    does: `loads skill ${code(item)} from ${code(source)}`,
  }),
  plugin: ({ source, values }) => ({
    what: "plugin",
    shown: [source, ...values.filter((skill) => skill !== source)].map(code).join(", "),
    does: `loads the plugin ${code(source)}, which may bring MCP servers that nothing gates`,
  }),
  shell: () => ({ what: "shell", shown: "in its sandbox, never asks", does: "has a shell in its sandbox" }),
  snapshots: ({ values: [location = ""] }, holderKind) => ({
    what: "snapshots",
    shown: code(location),
    does: `writes ${holderKind === "SandboxTemplate" ? "the files of its sandboxes" : "every conversation and its files"} to ${code(location)}`,
  }),
  origin: ({ item, policy, to }) => ({
    what: `origin ${code(item)}`,
    shown: `allowed by EgressPolicy ${code(policy)}`,
    does: `can connect to ${code(item)}${to.outside ? ", outside the cluster" : ""} (EgressPolicy ${code(policy)})`,
  }),
  memory: () => present("has", "memory across conversations"),
  "sandbox-domain": ({ item }) => present("lets its commands reach", code(item)),
  "unverified-tls": () => ({ what: "TLS checks", shown: "off", does: "skips TLS checks" }),
  image: artifact,
  package: artifact,
  command: ({ words }) => ({
    what: "command",
    shown: describeCommand(words),
    does: `starts with ${words.length > 0 ? describeCommand(words) : "its image's own command"}`,
  }),
  sidecar({ item, image, traits }) {
    const what = `${traits?.privileged ? "privileged " : ""}sidecar ${code(item)}`;
    return { what, shown: code(image), does: `runs ${what} from ${code(image)}` };
  },
  "image-registry": ({ image }) => ({
    what: "`imageRegistry`",
    shown: code(image),
    does: `pulls its runtime from ${code(image)}`,
  }),
  privilege({ cause, traits }) {
    const why = cause ? PRIVILEGE_CAUSES[cause] : "";
    return traits?.privileged
      ? { what: "container", shown: "privileged", does: `runs as a privileged container${why}` }
      : {
          what: "container",
          shown: "sandboxed, with no privilege escalation",
          does: `runs commands in an unprivileged container${why}`,
        };
  },
  "host-path": ({ item }) => present("mounts", `the node's ${code(item)} (\`hostPath\`)`),
  "linux-capability": ({ item }) => present("holds", `Linux capability ${code(item)}`),
  "config-override": ({ item }) => present("mounts", `a volume over ${code(item)}`),
  variable: data,
  secret: data,
  mount: data,
  "env-source": ({ source, keyCount }) => ({
    what: `variables from ${describeSource(source)}`,
    shown: keyCount === undefined ? "keys unknown" : count(keyCount, "known key"),
    does: `takes every key of ${describeSource(source)} as a variable`,
  }),
  "service-account": ({ account }) => ({
    what: "ServiceAccount",
    shown: code(nameOf(account)),
    does: `runs as ServiceAccount ${code(nameOf(account))}`,
  }),
  "cloud-identity": ({ item, value }) => ({
    what: `cloud identity ${code(item)}`,
    shown: code(value),
    does: `has the cloud identity ${code(`${item}: ${value}`)}`,
  }),
  rbac({ item, role, namespace, verbs, resources }) {
    const where = namespace ? `in ${code(namespace)}` : "in the whole cluster";
    const what = `${partsOf(role).kind === "Role" ? "Role" : "ClusterRole"} ${code(item)} ${where}`;
    const rules = verbs.length > 0 ? `${codeList(verbs, 6)} on ${codeList(resources, 6)}` : "";
    return { what, shown: rules || "bound", does: `holds ${what}${rules && `: ${rules}`}` };
  },
  egress({ allows }) {
    if (allows === "anything")
      return {
        what: "egress to any address",
        shown: "no NetworkPolicy limits it",
        does: "can connect anywhere, with no NetworkPolicy to limit it",
        lost: "is now limited by a NetworkPolicy in where it can connect",
      };
    const to =
      allows === "nothing"
        ? allows
        : "path" in allows
          ? describePath(allows.path)
          : `MCP server ${code(nameOf(allows.server))}`;
    return { what: `egress to ${to}`, shown: "allowed", does: `can connect to ${to}` };
  },
  namespaces({ requirements }) {
    const shown =
      requirements.length > 0 ? `namespaces with ${describeSelector(requirements)}` : "all namespaces";
    return { what: "who may use it", shown, does: `lets agents in ${shown} use it` };
  },
  "namespace-access"({ item, target }) {
    const what = `${partsOf(target).kind} ${code(item)}`;
    return { what, shown: "open to its agents", does: `has labels that let its agents use ${what}` };
  },
};

export function describeGrant(grant: Grant, holder: Subject | null = null): GrantText {
  const word = GRANT_WORDING[grant.kind] as (grant: Grant, holderKind: string) => GrantText;
  return word(grant, partsOf(holder ?? "").kind);
}
