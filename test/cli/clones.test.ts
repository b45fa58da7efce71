import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { kagentReview } from "../support/command.js";
import { agent, PLATFORM, SETTINGS, tools, yaml } from "../support/manifests.js";
import { setVariables } from "../support/programs.js";
import { aFolder, aRepository, repositoryTemplate } from "../tree/folders.js";

const AGENT = "agents/helper.yaml";
const helper = (...names) => yaml(agent("helper", { tools: [tools("crm", names)] }));
const [NARROW, WIDE] = [helper("get_a"), helper("get_a", "delete_a")];
const FILES = { "platform/all.yaml": yaml(PLATFORM), [AGENT]: NARROW, "docs/a.md": "Agents\n" };
const WIDENED = { status: 3, stdout: expect.stringContaining("delete_a") };
const refused = (cause) => ({
  status: 2,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^error: .*${cause}.*\n$`)),
});

const run = (cwd, command, options) => kagentReview(command.split(" "), { cwd, ...options });

/** `change` widens the agent, and `main` has moved on since. */
const anOrigin = repositoryTemplate((files = {}) => {
  const origin = aRepository({ ...FILES, ...files });
  origin.git("config", "uploadpack.allowFilter", "true");
  origin.git("switch", "-c", "change");
  origin.commit({ [AGENT]: WIDE });
  origin.git("switch", "main");
  origin.commit({ "docs/a.md": "Our agents\n" });
  return origin;
});

function clone(flags, origin = anOrigin()) {
  const { root, write } = aFolder();
  origin.git("clone", ...flags.split(" "), pathToFileURL(origin.root).href, root);
  return { root, write, git: (command) => origin.git("-C", root, ...command.split(" ")) };
}

const SPARSE = ["--cone docs", "--cone --sparse-index docs", "--no-cone /docs/"];
function sparse(how, origin = anOrigin()) {
  const checkout = clone("-q", origin);
  checkout.git(`sparse-checkout set ${how}`);
  return checkout;
}

describe("diff in a clone that lacks the base", () => {
  test.for(["--single-branch", "--depth=1", "--depth=1 --bare"])(
    "%s names a fetch that works",
    async (flags) => {
      const { root, git } = clone(`${flags} -b change`);
      const head = flags.includes("bare") ? " --head change" : "";
      const result = await run(root, `diff${head}`);
      expect(result).toEqual(refused("git fetch"));
      git(/`git (.*)`/.exec(result.stderr)[1].replaceAll("BRANCH", "main"));
      expect(await run(root, `diff --base origin/main${head}`)).toMatchObject(WIDENED);
    },
  );

  test("a detached HEAD, as CI checks out, is refused until the history is there", async () => {
    const { root, git } = clone("--depth=1 -b change");
    git("checkout --detach");
    expect(await run(root, "diff")).toEqual(refused("git fetch"));
    expect(await run(root, "diff --base main")).toEqual(refused("origin main:refs/remotes/origin/main"));
    git("fetch --depth=1 origin main:refs/remotes/origin/main");
    expect(await run(root, "diff")).toEqual(refused("--unshallow"));
    git("fetch --unshallow origin main change");
    expect(await run(root, "diff")).toMatchObject(WIDENED);
  });

  test("a clone of one commit reviews its edits, and never itself", async () => {
    const { root, write } = clone("--depth=1");
    expect(await run(root, "diff")).toEqual(refused("with itself"));
    expect(await run(root, "replay")).toEqual(refused("--unshallow"));
    write({ [AGENT]: WIDE });
    expect(await run(root, "diff")).toMatchObject(WIDENED);
  });

  test("a branch that the remote had checked out is no base, even beside a stray file", async () => {
    const origin = anOrigin();
    origin.git("switch", "change");
    const { root, write } = clone("--single-branch", origin);
    write({ "build.log": "Done" });
    expect(await run(root, "diff")).toEqual(refused("with itself"));
  });

  test("a bare repository is no folder of manifests", async () => {
    expect(await run(clone("--bare").root, "diff . .")).toEqual(refused("--repo"));
  });

  test("a whole clone with no change passes", async () => {
    expect((await run(clone("-q").root, "diff")).status).toBe(0);
  });
});

describe("diff reads what git would not look at", () => {
  test.for(SPARSE)("an edit or a new file outside sparse-checkout %s", async (how) => {
    const { root, write } = sparse(how);
    write({ [AGENT]: WIDE, "more/new.yaml": yaml(agent("fresh")) });
    const { changes, findings } = JSON.parse((await run(root, "diff --format json")).stdout);
    expect(new Set(changes.map(({ subject }) => subject))).toEqual(
      new Set(["Agent/team/helper", "Agent/team/fresh"]),
    );
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test.for(["--assume-unchanged", "--skip-worktree"])("an edit under %s", async (mark) => {
    const { root, write, git } = aRepository(FILES);
    git("update-index", mark, AGENT);
    write({ [AGENT]: WIDE });
    expect(await run(root, "diff")).toMatchObject(WIDENED);
  });

  test("a work tree with an empty nested repository and core.safecrlf", async () => {
    const { root, write, git } = aRepository(FILES);
    git("init", "agents/ne[s]ted");
    git("config", "core.autocrlf", "input");
    git("config", "core.safecrlf", "true");
    write({ [AGENT]: WIDE.replaceAll("\n", "\r\n") });
    expect(await run(root, "diff")).toMatchObject(WIDENED);
  });

  test.for(["--no-checkout", "--no-checkout --sparse"])("%s has no working tree to review", async (flags) => {
    const { root } = clone(`${flags} -b change`);
    expect(await run(root, "diff")).toEqual(refused("--head HEAD"));
    expect(await run(root, "diff --head HEAD")).toMatchObject(WIDENED);
  });
});

describe("agents, init and lint see files that are not on disk", () => {
  const origin = () =>
    anOrigin({
      "agents/desk.yaml": yaml(agent("desk", { modelConfig: "kept-elsewhere" })),
      [SETTINGS]: "enforse: 1\n",
    });

  test.for(["--bare", "--no-checkout", "--sparse --filter=blob:none", ...SPARSE.slice(1)])(
    "%s",
    async (how) => {
      const source = origin();
      const { root } = SPARSE.includes(how) ? sparse(how, source) : clone(how, source);
      for (const command of ["agents", "init", "lint"])
        expect(await run(root, command)).toEqual(await run(source.root, command));
    },
  );

  test("a stream gets the settings, and init writes over none", async () => {
    const { root } = clone("--sparse", origin());
    expect((await run(root, "lint -", { input: NARROW })).stdout).toContain("enforse");
    expect(await run(root, "init --write")).toEqual(refused("already exists"));
    expect(existsSync(join(root, SETTINGS))).toBe(false);
    expect(await run(clone("--bare").root, "init --write")).toEqual(refused("no working tree"));
  });
});

describe("what is missing is named in one line", () => {
  test.for(["blob:none", "tree:0"])(
    "a partial clone of %s fetches, or says that it cannot",
    async (filter) => {
      const { root, git } = clone(`--filter=${filter} --sparse -b change`);
      expect(await run(root, "diff")).toMatchObject(WIDENED);
      git(`remote set-url origin ${join(root, "gone")}`);
      for (const command of ["diff", "agents", "replay"])
        expect(await run(root, command)).toEqual(refused("partial clone"));
    },
  );

  test("a missing blob", async () => {
    const { root, git } = anOrigin();
    const id = git("rev-parse", `main:${AGENT}`);
    rmSync(join(root, ".git/objects", id.slice(0, 2), id.slice(2)));
    for (const command of ["diff --head change", "replay"])
      expect(await run(root, command)).toEqual(refused(AGENT));
  });

  test("a missing TMPDIR", async () => {
    const { root } = aRepository(FILES);
    setVariables({ TMPDIR: join(root, "gone") });
    expect(await run(root, "diff")).toEqual(refused("TMPDIR"));
  });

  test("the cause of broken settings on the base", async () => {
    const { root, write } = aRepository({ ...FILES, [SETTINGS]: "enforse: true\n" });
    write({ "docs/a.md": "Our agents\n" });
    expect(await run(root, "diff")).toMatchObject({ status: 3, stdout: expect.stringContaining("enforse") });
  });
});
