import { groupBy } from "../model/collections.js";
import type { Proposal } from "../model/proposal.js";

const ENFORCE = [
  "# Settings for kagent-review. All are optional, and are read from the base of a pull request.",
  "",
  "# For a trial, write `enforce: false`: reviews are posted as usual, and the check always passes.",
  "enforce: true",
];

// Quoted, or a tool named `on` or `1.0` would not be read as text.
const quoted = (name: string): string => JSON.stringify(name);

function external({ external: subjects, unread }: Proposal): string[] {
  if (subjects.length === 0) return [];
  const lines = ["external:", ...subjects.map((subject) => `  - ${quoted(subject)}`)];
  if (unread.length === 0)
    return ["# Referred to, but not in this repository. Remove any that is not made elsewhere.", ...lines];
  return [
    "# Referred to, and not found. Part of the repository could not be read, and may define them.",
    "# Uncomment those that are made elsewhere.",
    ...lines.map((line) => `# ${line}`),
  ];
}

function trustedHosts(hosts: Proposal["outsideHosts"]): string[] {
  if (hosts.length === 0) return [];
  return [
    "# Hosts in use outside the cluster. Uncomment only your own: a trusted host counts as inside,",
    "# so sending it credentials or prompts is rated lower.",
    "# trustedHosts:",
    ...hosts.map((host) => `#   - ${quoted(host)}`),
  ];
}

function tools(guesses: Proposal["guessedTools"]): string[] {
  if (guesses.length === 0) return [];
  return [
    "# These classes are guessed from the tools' names. Correct them and uncomment them to confirm.",
    "# The classes are read, write, destructive and exec.",
    "# tools:",
    ...[...groupBy(guesses, ({ server }) => server)].flatMap(([server, served]) => [
      `#   ${quoted(server)}:`,
      ...served.map((tool) => `#     ${quoted(tool.name)}: ${tool.class}`),
    ]),
  ];
}

/** A settings file. What would lower a rating is commented out until someone confirms it. */
export function proposalYaml(proposal: Proposal): string {
  return [ENFORCE, external(proposal), trustedHosts(proposal.outsideHosts), tools(proposal.guessedTools)]
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}
