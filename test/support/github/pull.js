/** A pull request, and what people do to one. Each action sends the event that GitHub would. */
export class Pull {
  state = "open";
  comments = [];
  reviews = [];
  reviewComments = [];
  labels = [];
  requested = [];
  /** The logins behind its commits. */
  committers = [];

  constructor(fields) {
    Object.assign(this, fields);
    this.github = this.repository.github;
    this.actedAt = this.github.tick();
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
    this.head = this.source.tip(this.branch);
    const ref = `refs/pull/${this.number}/head`;
    if (this.source === this.repository) this.repository.setRef(ref, this.head);
    else this.repository.git("fetch", "--quiet", this.source.directory, `+refs/heads/${this.branch}:${ref}`);
  }

  push(files, by = this.author) {
    this.committers.push(by);
    const before = this.head;
    this.source.commit(this.branch, files);
    this.syncHead();
    return this.emit("synchronize", { before, after: this.head });
  }

  /** Puts the same files on the tip of the base. With `movingReviews`, reviews follow the head, as GitHub's sometimes do. */
  rebase(files, { movingReviews = false } = {}) {
    const before = this.head;
    this.source.git("update-ref", "-d", `refs/heads/${this.branch}`);
    this.source.commit(this.branch, files, { from: this.base });
    this.syncHead();
    if (movingReviews) for (const review of this.reviews) review.commit_id = this.head;
    return this.emit("synchronize", { before, after: this.head });
  }

  review(login, state = "APPROVED", commit_id = this.head) {
    const review = {
      id: this.github.nextId(),
      user: this.github.user(login),
      state,
      commit_id,
      submitted_at: this.github.tick(),
    };
    this.reviews.push(review);
    return this.#reviewEvent("submitted", review, login);
  }

  dismiss(review) {
    return this.#reviewEvent("dismissed", Object.assign(review, { state: "DISMISSED" }), "admin");
  }

  #reviewEvent(action, review, sender) {
    this.actedAt = this.github.tick();
    const payload = {
      action,
      review: { ...review, state: review.state.toLowerCase() },
      pull_request: this.toJSON(),
    };
    return this.repository.emit("pull_request_review", payload, sender);
  }

  editComment(comment, body, sender = comment.user.login) {
    const changes = { body: { from: comment.body } };
    return this.#commentEvent(
      "edited",
      Object.assign(comment, { body, updated_at: this.github.tick() }),
      sender,
      { changes },
    );
  }

  deleteComment(comment, sender = comment.user.login) {
    this.comments.splice(this.comments.indexOf(comment), 1);
    return this.#commentEvent("deleted", comment, sender);
  }

  #commentEvent(action, comment, sender, extra = {}) {
    this.actedAt = this.github.tick();
    const { number, state, user, html_url } = this.toJSON();
    const issue = { number, state, user, pull_request: { html_url } };
    return this.repository.emit("issue_comment", { action, issue, comment, ...extra }, sender);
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

  /** Puts it on its base by `merge`, `squash`, `rebase` or `queue`, and sends no event. */
  land(method = "squash", by = "admin") {
    const { repository, head } = this;
    const tip = repository.tip(this.base);
    const commits = [];
    if (method === "queue") commits.push(this.queuedAs);
    else if (method !== "rebase")
      commits.push(repository.commitMerge(tip, head, method === "merge" ? [tip, head] : [tip]));
    else
      for (const commit of repository.git("rev-list", "--reverse", `${tip}..${head}`).split("\n")) {
        const merged = repository.commitMerge(tip, commit);
        commits.push(repository.commitMerge(merged, merged, [commits.at(-1) ?? tip]));
      }
    repository.setRef(`refs/heads/${this.base}`, commits.at(-1));
    this.state = "closed";
    this.merged = { commits, by, at: this.github.tick() };
    return tip;
  }

  async merge(method, by = "admin") {
    await this.repository.announce(this.land(method, by), { branch: this.base, type: "pr_merge", by });
    await this.emit("closed");
  }

  reopen() {
    this.state = "open";
    return this.emit("reopened");
  }

  /** Stores a comment, and sends no event. */
  addComment(login, body, viaAppId) {
    const user = this.github.user(login);
    const time = this.github.tick();
    const comment = {
      created_at: time,
      updated_at: time,
      reactions: [],
      id: this.github.nextId(),
      body,
      user,
      performed_via_github_app: viaAppId ? { id: viaAppId } : null,
    };
    this.comments.push(comment);
    return comment;
  }

  comment(login, body, viaAppId) {
    return this.#commentEvent("created", this.addComment(login, body, viaAppId), login);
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
    this.actedAt = this.github.tick();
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
      commits: this.committers.length + 1,
      merged_at: this.merged?.at ?? null,
      merged_by: this.merged ? this.github.user(this.merged.by) : null,
      merge_commit_sha: this.merged?.commits.at(-1) ?? null,
      updated_at: [this.actedAt, ...this.comments.map(({ updated_at }) => updated_at)].sort().at(-1),
      labels: this.labels.map((name) => ({ name })),
    };
  }
}
