import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guessNature } from "../../src/kagent/tool-name.js";
import { builtInTools } from "../../src/catalogue/built-in-tools.js";

// Third-party names seen in public repositories. Their labels, like the catalogue's, are model-labelled.
const thirdParty = readFileSync(new URL("../fixtures/tool-names.tsv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"));
const builtIn = [...builtInTools()].map(([name, tool]) => [name, tool.class]);
const guess = (name) => guessNature(name).class;

describe.each([
  ["third-party", thirdParty],
  ["built-in", builtIn],
])("on the %s names", (_set, labelled) => {
  const named = (...labels) => labelled.filter(([, label]) => labels.includes(label)).map(([name]) => name);

  test("no changing tool is called read", () => {
    expect(named("write", "destructive", "exec").filter((name) => guess(name) === "read")).toEqual([]);
  });

  test("at least 85% of the reads are recognised", () => {
    expect(
      named("read").filter((name) => guess(name) === "read").length / named("read").length,
    ).toBeGreaterThanOrEqual(0.85);
  });

  test("the exec tools are found", () => {
    expect(named("exec").filter((name) => guess(name) !== "exec")).toEqual([]);
  });
});

test.each(
  Object.entries({
    read: "mysql_read_query get_db_query_stats query_prometheus getPullRequest list_workflow_runs get_commit API-get-self browser_console_logs list_deployments get_issue_comments",
    write:
      "get_or_create_user find_and_replace search_replace log_event mark_as_read set_status read_write_file syncStatus check_in forecast get_and_lock_row",
    destructive: "dropTable remove_user_from_list purge-cache",
    exec: "mysql_query query_database postgresQuery run_bigquery_query mongodb_query bash executeCommand run_terminal_cmd pods_exec kubectl aws_cli call_aws run_python browser_evaluate",
  }).flatMap(([toolClass, names]) => names.split(" ").map((name) => [name, toolClass])),
)("%s is guessed %s", (name, toolClass) => {
  expect(guess(name)).toBe(toolClass);
});
