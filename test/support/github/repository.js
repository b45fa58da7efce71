import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { git, writeCommit } from "./git.js";
import { Pull } from "./pull.js";

export class Repository {
  pulls = new Map();
  checkRuns = [];
  /** The pushes and merges that were announced, oldest first. */
  moves = [];
  defaultBranch = "main";
  pushedAt = null;
  kilobytes = 1;
  visibility = "private";
  archived = false;
  /** By login: admin, maintain, write, triage or read. */
  roles = new Map();

  /** With `directory` it shares another's commits, which is quicker than running git for each of thousands. */
  constructor(github, fullName, installationId, directory) {
    Object.assign(this, { github, fullName, installationId, id: github.nextId() });
    [this.owner, this.name] = fullName.split("/");
    this.directory = directory ?? join(github.directory, `${this.id}.git`);
    if (directory) return;
    // All that git needs of `git init --bare`.
    for (const name of ["objects", "refs"]) mkdirSync(join(this.directory, name), { recursive: true });
    writeFileSync(join(this.directory, "HEAD"), "ref: refs/heads/main\n");
    writeFileSync(join(this.directory, "config"), "[core]\nbare = true\nfsync = none\n");
  }

  git(...args) {
    return git(this.directory, args);
  }

  // Nothing packs these refs, so each is a file. Starting git for each look would take much of a test's time.
  #commitAt(ref) {
    const path = join(this.directory, ref);
    return statSync(path, { throwIfNoEntry: false })?.isFile()
      ? readFileSync(path, "utf8").trim()
      : undefined;
  }

  setRef(ref, commit) {
    const path = join(this.directory, ref);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.lock`, `${commit}\n`);
    renameSync(`${path}.lock`, path);
  }

  /** Each ref's full name and its commit, by name. */
  refs() {
    return readdirSync(join(this.directory, "refs"), { recursive: true })
      .sort()
      .map((name) => [`refs/${name}`, this.#commitAt(`refs/${name}`)])
      .filter(([, commit]) => commit);
  }

  tip(branch) {
    return this.#commitAt(`refs/heads/${branch}`);
  }

  /** Commits to a branch, which starts at `from` if it is new. Sends no event. */
  commit(branch, files, { from = "main" } = {}) {
    this.pushedAt = this.github.tick();
    return writeCommit(this.directory, branch, this.tip(branch) ?? this.tip(from), files);
  }

  /** Commits to a branch that exists, and sends the event. */
  push(files, branch = "main") {
    const before = this.tip(branch);
    this.commit(branch, files);
    return this.announce(before, { branch });
  }

  /** Tells of all that has come to a branch since `before` as one push. */
  announce(before, { branch = "main", type = "push", by = "admin" } = {}) {
    const move = { ref: `refs/heads/${branch}`, before, after: this.tip(branch) };
    this.pushedAt = this.github.now();
    this.moves.push({ ...move, by, activity_type: type, timestamp: this.pushedAt });
    return this.emit("push", move, by);
  }

  /** A commit with what `commit` merged into `onto` has. It is on no branch. */
  commitMerge(onto, commit, parents = [onto]) {
    const tree = this.git("merge-tree", "--write-tree", onto, commit);
    const identity = ["-c", "user.name=GitHub", "-c", "user.email=github@example.com"];
    return this.git(
      ...identity,
      "commit-tree",
      ...parents.flatMap((id) => ["-p", id]),
      "-m",
      `Merge ${commit}`,
      tree,
    );
  }

  /** Puts pull requests in the merge queue, each squashed on the one before, and gives the last commit. */
  async queue(pulls) {
    let head = this.tip("main");
    for (const pull of pulls) {
      const parent = head;
      head = pull.queuedAs = this.commitMerge(parent, pull.head);
      this.git("update-ref", `refs/heads/gh-readonly-queue/main/pr-${pull.number}-${parent}`, head);
    }
    await this.emit(
      "merge_group",
      { action: "checks_requested", merge_group: { head_sha: head, base_ref: "refs/heads/main" } },
      "admin",
    );
    return head;
  }

  switchDefaultBranch(branch) {
    const changes = { default_branch: { from: this.defaultBranch } };
    this.defaultBranch = branch;
    return this.emit("repository", { action: "edited", changes }, "admin");
  }

  setVisibility(visibility) {
    this.visibility = visibility;
    return this.emit(
      "repository",
      { action: visibility === "public" ? "publicized" : "privatized" },
      "admin",
    );
  }

  /** A copy in which the App is not installed. */
  fork(owner) {
    const fork = this.github.createRepository(
      {},
      { fullName: `${owner}/${this.name}`, installationId: null },
    );
    fork.git("fetch", "--quiet", this.directory, "+refs/heads/*:refs/heads/*");
    return fork;
  }

  /** Commits `files` to a new branch of `source`, and opens a pull request. With null, `branch` is taken as it is. */
  async openPull(files, { author = "author", base = "main", source = this, branch } = {}) {
    const number = this.pulls.size + 1;
    const pull = new Pull({
      repository: this,
      number,
      author,
      base,
      source,
      branch: branch ?? `change-${number}`,
    });
    this.pulls.set(number, pull);
    if (files) source.commit(pull.branch, files, { from: base });
    pull.syncHead();
    await pull.emit("opened");
    return pull;
  }

  emit(name, payload, sender) {
    const common = {
      repository: this.toJSON(),
      installation: { id: this.installationId },
      sender: this.github.user(sender),
    };
    return this.github.emit(name, structuredClone({ ...payload, ...common }));
  }

  toJSON() {
    const url = `${this.github.url}/${this.fullName}`;
    const { id, name, fullName } = this;
    const owner = this.github.user(this.owner);
    return {
      id,
      name,
      full_name: fullName,
      owner,
      default_branch: this.defaultBranch,
      pushed_at: this.pushedAt,
      visibility: this.visibility,
      archived: this.archived,
      size: this.kilobytes,
      html_url: url,
      clone_url: `${url}.git`,
    };
  }
}
