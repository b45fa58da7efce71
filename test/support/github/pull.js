/** A pull request, and what people do to one. Each action sends the event that GitHub would. */
export class Pull {
  state = "open";
  comments = [];

  constructor(fields) {
    Object.assign(this, fields);
    this.github = this.repository.github;
    // Never updated, for GitHub's can be stale too.
    this.baseSha = this.repository.tip(this.base);
  }

  /** The runs on the current head, oldest first. */
  get checkRuns() {
    return this.repository.checkRuns.filter((run) => run.head_sha === this.head);
  }

  get check() {
    return this.checkRuns.at(-1);
  }

  get appComments() {
    return this.comments.filter(({ user }) => user.login === `${this.github.app.slug}[bot]`);
  }

  syncHead() {
    this.repository.git(
      "fetch",
      "--quiet",
      this.source.directory,
      `+refs/heads/${this.branch}:refs/pull/${this.number}/head`,
    );
    this.head = this.source.tip(this.branch);
  }

  push(files) {
    const before = this.head;
    this.source.commit(this.branch, files);
    this.syncHead();
    return this.emit("synchronize", { before, after: this.head });
  }

  retarget(base) {
    const changes = { base: { ref: { from: this.base }, sha: { from: this.baseSha } } };
    this.base = base;
    return this.emit("edited", { changes });
  }

  close() {
    this.state = "closed";
    return this.emit("closed");
  }

  reopen() {
    this.state = "open";
    return this.emit("reopened");
  }

  /** Stores a comment, and sends no event. */
  addComment(login, body, viaAppId) {
    const user = this.github.user(login);
    const comment = {
      id: this.github.nextId(),
      body,
      user,
      performed_via_github_app: viaAppId ? { id: viaAppId } : null,
    };
    this.comments.push(comment);
    return comment;
  }

  comment(login, body, viaAppId) {
    const { number, state, user, html_url } = this.toJSON();
    const issue = { number, state, user, pull_request: { html_url } };
    return this.repository.emit(
      "issue_comment",
      { action: "created", issue, comment: this.addComment(login, body, viaAppId) },
      login,
    );
  }

  // The two re-run buttons. `pull_requests` is empty, as it is for a fork.
  rerunCheck(sender = "reviewer") {
    return this.repository.emit(
      "check_run",
      { action: "rerequested", check_run: { ...this.check, pull_requests: [] } },
      sender,
    );
  }

  rerunSuite(sender = "reviewer") {
    const suite = {
      head_sha: this.head,
      head_branch: null,
      pull_requests: [],
      app: { id: this.github.app.id },
    };
    return this.repository.emit("check_suite", { action: "rerequested", check_suite: suite }, sender);
  }

  emit(action, extra = {}) {
    return this.repository.emit(
      "pull_request",
      { action, number: this.number, pull_request: this.toJSON(), ...extra },
      this.author,
    );
  }

  toJSON() {
    const repo = this.repository.toJSON();
    return {
      number: this.number,
      state: this.state,
      html_url: `${repo.html_url}/pull/${this.number}`,
      user: this.github.user(this.author),
      head: { sha: this.head, ref: this.branch, repo: this.source.toJSON() },
      base: { sha: this.baseSha, ref: this.base, repo },
      stack: this.stack,
    };
  }
}
