import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { InputError } from "../model/errors.js";
import { PRODUCT } from "../model/product.js";
import { SystemError } from "../model/system-error.js";
import { visible } from "../report/plain.js";
import type { AgentsOptions } from "./agents.js";
import type { AuditOptions } from "./audit.js";
import type { DiffOptions } from "./diff.js";
import { hostPattern, onePattern, toolClasses } from "./filter-options.js";
import type { InitOptions } from "./init.js";
import type { LintOptions } from "./lint.js";
import { linkedCheckout, repositoryName, type PolicyListOptions } from "./organisation-options.js";
import { EXIT_TROUBLE, FORMATS, LIST_FORMATS } from "./output.js";
import type { ReplayOptions } from "./replay.js";
import type { PrOptions } from "./pr.js";
import type { ServeOptions } from "./serve.js";
import type { SetupOptions } from "./setup.js";
import type { ImportOptions } from "./tools.js";

const REVIEW_STATUS = "\nExit status of a review: 0 pass, 1 fail, 3 needs approval, 2 no review.";

const format = new Option("--format <format>", "how to print the review").choices(FORMATS).default("text");
const listFormat = new Option("--format <format>", "how to print the list")
  .choices(LIST_FORMATS)
  .default("text");
const repo = new Option(
  "--repo <dir>",
  "a repository, or any folder of manifests (default: the current repository)",
);
const verbose = new Option("--verbose", "say on standard error why each file is, or is not, deployed");
const policy = new Option("--policy <dir>", "a checkout of the organisation's policy repository");
const ownName = new Option(
  "--name <owner/name>",
  "this repository's name (default: from its origin remote)",
).argParser(repositoryName);
const linked = new Option(
  "--with <owner/name=dir>",
  "a checkout of a repository that deploys with this one; may be repeated",
).argParser(linkedCheckout);
const program = new Command("kagent-review")
  .description(PRODUCT.description)
  .version(PRODUCT.version)
  .addHelpText("after", REVIEW_STATUS)
  .exitOverride();

// Each command is imported when it runs, so that none pays for another's libraries.
program
  .command("diff")
  .description("review a change: the head merged into the base, or one folder against another")
  .addHelpText("after", REVIEW_STATUS)
  .argument("[base-dir]", "a folder with the manifests before the change")
  .argument("[head-dir]", "a folder with the manifests after it")
  .option("--repo <dir>", "the git repository, bare or not (default: the current one)")
  .option("--base <ref>", "what the change goes into (default: the default branch)")
  .option("--head <ref>", "the change (default: the working tree, with untracked files)")
  .option("--no-existing", "leave out findings that the base already has, as text does; it is quicker")
  .addOption(policy)
  .addOption(ownName)
  .addOption(linked)
  .addOption(format)
  .addOption(verbose)
  .action(async (baseFolder: string | undefined, headFolder: string | undefined, options: DiffOptions) => {
    await (await import("./diff.js")).diffCommand(baseFolder, headFolder, options);
  });

program
  .command("lint")
  .description("list what is wrong with the manifests as they are; exit 1 for an error")
  .argument("[path...]", "files, folders, or - for standard input (default: the current folder)")
  .option("--repo <dir>", "a repository, or any folder of manifests; paths then start there")
  .option("--fix", "apply the fixes that are certain and widen no agent")
  .option("--dry-run", "with --fix: print the diff, and write nothing")
  .addOption(
    new Option("--fail-on <severity>", "the mildest finding that gives exit 1")
      .choices(["error", "warning"])
      .default("error"),
  )
  .addOption(policy)
  .addOption(ownName)
  .addOption(linked)
  .addOption(format)
  .addOption(verbose)
  .action(async (paths: string[], options: LintOptions) => {
    await (await import("./lint.js")).lintCommand(paths, options);
  });

program
  .command("agents")
  .description("show what each agent can do today, or who can call a tool")
  .argument("[name]", "an agent, as NAME or NAMESPACE/NAME")
  .option("--tool <pattern>", "only the tools of this name, and the agents that can call one", onePattern)
  .option("--class <classes>", "only these classes, with commas: read, write, destructive, exec", toolClasses)
  .option("--ungated", "only the tools that run without asking")
  .option(
    "--server <pattern>",
    "only the tools of this server: NAME, NAMESPACE/NAME or KIND/NAMESPACE/NAME",
    onePattern,
  )
  .option("--host <pattern>", "only the tools of servers at this host", hostPattern)
  .option("--environment <pattern>", "only the agents in this environment", onePattern)
  .option("--ref <ref>", "a branch, tag or commit (default: the working tree, or HEAD of a bare repository)")
  .addOption(verbose)
  .addOption(repo)
  .addOption(policy)
  .addOption(ownName)
  .addOption(linked)
  .addOption(
    new Option("--format <format>", "how to print the list")
      .choices([...LIST_FORMATS, "csv"])
      .default("text"),
  )
  .action(async (name: string | undefined, options: AgentsOptions) => {
    (await import("./agents.js")).agentsCommand(name, options);
  });

program
  .command("tools")
  .description("keep the lists of tools that servers have")
  .command("import")
  .description("save a server's reply to tools/list, or kubectl's output for it; no server is called")
  .argument("<subject>", "the server, as NAMESPACE/NAME or KIND/NAMESPACE/NAME")
  .argument("[file]", "a file, or - for standard input (default)")
  .addOption(repo)
  .action(async (subject: string, file: string | undefined, options: ImportOptions) => {
    await (await import("./tools.js")).importCommand(subject, file, options);
  });

program
  .command("rules")
  .description("list the rules, explain one, or run their examples")
  .argument("[id]", "a rule's id, or `test`")
  .addOption(repo)
  .addOption(policy)
  .addOption(ownName)
  .addOption(listFormat)
  .action(async (id: string | undefined, options: PolicyListOptions) => {
    (await import("./rules.js")).rulesCommand(id, options);
  });

program
  .command("settings")
  .description("show the settings in force, and where each comes from")
  .addOption(repo)
  .addOption(policy)
  .addOption(ownName)
  .addOption(listFormat)
  .action(async (options: PolicyListOptions) => {
    (await import("./settings.js")).settingsCommand(options);
  });

program
  .command("replay")
  .description("review past commits, one line each: who gained what, and how often the check would block")
  .option("--last <n>", "how many commits", commitCount, 50)
  .option("--repo <dir>", "the git repository, bare or not (default: the current one)")
  .addOption(listFormat)
  .action(async (options: ReplayOptions) => {
    await (await import("./replay.js")).replayCommand(options);
  });

program
  .command("init")
  .description("propose settings from what the repository holds")
  .addOption(repo)
  .option("--write", "save them as .github/kagent-review.yml, unless that exists")
  .action(async (options: InitOptions) => {
    (await import("./init.js")).initCommand(options);
  });

program
  .command("pr")
  .description("review a pull request on GitHub with GITHUB_TOKEN, and count its approvals")
  .addHelpText("after", REVIEW_STATUS)
  .argument("<pull-request>", "OWNER/REPO#NUMBER")
  .option("--post", "publish the comment and the check, as the App does")
  .addOption(format)
  .action(async (name: string, options: PrOptions) => {
    await (await import("./pr.js")).prCommand(name, options);
  });

program
  .command("audit")
  .description("list each widening that landed on GitHub, and who let it in")
  .addHelpText("after", "\nExit status: 0 complete, 1 incomplete, 2 no audit.")
  .argument("<repository...>", "OWNER/NAME")
  .option("--since <date>", "the first day, as YYYY-MM-DD in UTC")
  .option("--until <date>", "the last day")
  .addOption(
    new Option("--format <format>", "how to print the list")
      .choices([...LIST_FORMATS, "csv"])
      .default("text"),
  )
  .action(async (names: string[], options: AuditOptions) => {
    await (await import("./audit.js")).auditCommand(names, options);
  });

program
  .command("serve")
  .description("run the GitHub App, configured by environment variables")
  .addOption(
    new Option("--role <role>", "take webhooks, run jobs, or both; apart they need REDIS_URL")
      .choices(["web", "worker", "all"])
      .default("all"),
  )
  .action(async (options: ServeOptions) => {
    await (await import("./serve.js")).serveCommand(options);
  });

program
  .command("setup")
  .description("register the GitHub App through your browser, and save its credentials")
  .requiredOption("--url <public-url>", "where GitHub will reach the server")
  .option("--org <name>", "the organisation that owns the App (default: your own account)")
  .option("--name <name>", "the App's name, which must be unique on GitHub (default: kagent-review)")
  .option("--out <file>", "a new file for the credentials", ".env")
  .action(async (options: SetupOptions) => {
    await (await import("./setup.js")).setupCommand(options);
  });

program
  .command("doctor")
  .description("check the App's installation, and say how to fix what is wrong")
  .argument("[repository]", "OWNER/REPO, to see whether it requires the check from this App")
  .action(async (name: string | undefined) => {
    await (await import("./doctor.js")).doctorCommand(name);
  });

function commitCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError("Give a whole number from 1 to 999999999.");
  return Number(text);
}

export function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_TROUBLE;
  if (error instanceof CommanderError) return;
  if (error instanceof InputError || error instanceof SystemError)
    console.error(`error: ${visible(error.message)}`);
  else console.error("error: kagent-review itself failed.", error instanceof Error ? error.stack : error);
}

/** Prints what the command has to say, and sets the exit code. */
export async function runCommand(args: readonly string[]): Promise<void> {
  await program.parseAsync(args, { from: "user" }).catch(fail);
}
