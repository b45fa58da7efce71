import type { Hint } from "../model/tool-list.js";
import type { ToolClass, ToolNature } from "../model/tool.js";

const set = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const EXEC = set("shell bash sh zsh powershell pwsh exec eval repl terminal ssh subprocess interpreter");
const RUNS = set("run execute call invoke evaluate spawn raw");
const PROGRAMS = set(
  `kubectl helm az aws gcloud docker git terraform psql cli curl oc gh istioctl argocd flux`,
);
const CODE = set(
  "code sql command commands cmd script scripts python javascript js java ruby program snippet statement cypher notebook cell process",
);
// Their query languages can write, unlike those of metrics, logs and search.
const DATABASES =
  set(`sql mysql mariadb postgres postgresql pg pgsql psql sqlite mssql sqlserver tsql oracle db database duckdb clickhouse snowflake
  bigquery bq redshift athena trino presto databricks spanner cockroach cockroachdb tidb supabase neon d1 cassandra cql neo4j cypher
  gremlin sparql graphql gql mongo mongodb redis warehouse`);
const DESTRUCTIVE =
  set(`delete del remove rm drop destroy uninstall purge wipe erase truncate terminate kill prune flush evict drain
  revoke reset restore disconnect teardown shutdown decommission deprovision unlink clear trash`);
// Always verbs, wherever they stand in a name.
const CHANGES =
  set(`create add insert upsert write modify put send submit enable disable approve reject cancel rename move upload
  publish grant assign unassign toggle suspend resume pause reconcile promote annotate append replace reply save invite manage
  rotate refund pay execute invoke connect attach detach generate register activate deactivate acknowledge ack dismiss mark unlock
  cordon uncordon reboot migrate provision mutate configure reload renew notify fix repair turn make remediate update set edit
  patch apply install upgrade restart scale stop start push post merge clean cleanup close`);
// Nouns after a reading word (`get_pull_request`, `list_runs`), and verbs before one (`sync_list`).
const MAY_CHANGE =
  set(`run call sync deploy rollback commit import export trigger schedule book order issue comment tag label lock block
  archive transfer fork clone copy open release build launch store record refresh retry rerun link share pull checkout
  ingest emit report bump mute unmute snooze override increment decrement inject load switch transition escalate raise fire
  claim take give accept decline join leave follow subscribe unsubscribe pin star flag ban kick rewrite overwrite alter adjust
  capture track ship stream dispatch enqueue queue cache index reindex compact expire force init initialize setup
  change backup snapshot rollout mount email message charge buy sign vote silence resolve complete forward`);
const NOUN_AFTER_READ = set(
  "update set edit patch apply install upgrade restart scale stop start push post merge close",
);
const READ_VERBS =
  set(`get list search read describe show find fetch query lookup view inspect count browse retrieve analyze analyse
  observe select display validate grep compare summarize wait watch whoami`);
const READ_NOUNS =
  set(`status logs log health info information names details stats statistics metrics history version inventory summary lookups
  events alerts targets routes leases performance diff`);
const JOINERS = set("and or then");
const SECRETS = set("secret secrets password passwords credential credentials kubeconfig token tokens");

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/** `mysql_query` takes any statement. `list_mysql_slow_queries` and `mysql_read_query` say that they do less. */
function runsStatements(words: readonly string[]): boolean {
  const takesQuery = words.some((word) => word === "query" || RUNS.has(word));
  if (!takesQuery || !words.some((word) => DATABASES.has(word))) return false;
  return !words.some(
    (word) =>
      word !== "query" &&
      (READ_VERBS.has(word) || READ_NOUNS.has(word) || /^(readonly|ro|explain|plan)$/.test(word)),
  );
}

function runsCode(words: readonly string[]): boolean {
  const has = (among: ReadonlySet<string>): boolean => words.some((word) => among.has(word));
  if (has(EXEC) || words.join() === "execute" || words.at(-1) === "evaluate") return true;
  if (has(RUNS) && !READ_VERBS.has(words[0] ?? "")) return has(CODE) || PROGRAMS.has(words.at(-1) ?? "");
  // The program itself, with no sub-command: `kubectl`, `aws_cli`, `use_aws`, `kubectl_generic`.
  const bare = words.filter((word) => !/^(use|tool|generic)$/.test(word));
  return bare.length > 0 && bare.every((word) => PROGRAMS.has(word) || CODE.has(word));
}

function onlyReads(words: readonly string[]): boolean {
  const verbAt = words.findIndex((word) => READ_VERBS.has(word));
  if (verbAt < 0 && !words.some((word) => READ_NOUNS.has(word))) return false;
  // `log_event` writes, and a free-form query can.
  if (words[0] === "log" || words.join() === "query" || (words.includes("sql") && words.includes("query")))
    return false;
  return words.every((word, index) => {
    const isNoun =
      verbAt >= 0 && index > verbAt && !words.slice(0, index).some((earlier) => JOINERS.has(earlier));
    if (CHANGES.has(word))
      return isNoun && NOUN_AFTER_READ.has(word) && /^(get|list|search|describe)$/.test(words[verbAt] ?? "");
    return !MAY_CHANGE.has(word) || isNoun;
  });
}

function classOf(words: readonly string[]): ToolClass {
  if (runsCode(words) || runsStatements(words)) return "exec";
  if (words.some((word) => DESTRUCTIVE.has(word))) return "destructive";
  return onlyReads(words) ? "read" : "write";
}

/** A guess from the words of a name. Anything unclear is `write`, so that a guess never waves a tool through. */
export function guessNature(name: string): ToolNature {
  const words = wordsOf(name);
  return { class: classOf(words), escalates: false, returnsSecrets: words.some((word) => SECRETS.has(word)) };
}

/** A server's own word on a tool replaces the guess, unless the name says `exec` or `destructive`. */
export function hintedNature(name: string, hint: Hint): ToolNature {
  const guess = guessNature(name);
  const isAlarming = guess.class === "exec" || guess.class === "destructive";
  return hint === "none" || isAlarming ? guess : { ...guess, class: hint };
}
