# The GitHub App's manifest. docs/installing.md says how to register it.
name: kagent-review
description: Shows what your kagent agents can do after a pull request, and holds risky changes for approval.
public: false

# Replace the host in both with that of your server.
url: https://kagent-review.example.com
hook_attributes:
  url: https://kagent-review.example.com/api/github/webhooks

default_permissions:
  checks: write # the check run and its re-run buttons
  pull_requests: write # the comment and reviews
  contents: read # fetching commits
  metadata: read # a commenter's permission
  issues: read # GitHub sends comment events only with this
  merge_queues: read # merge queue events
  members: read # approvers named as teams
  statuses: write # never used, but a ruleset can pin a required check only to an App that has it

default_events:
  - pull_request
  - pull_request_review
  - issue_comment
  - check_run
  - check_suite
  - merge_group
  - push
  - repository # a switched default branch renames the check, and a new visibility changes what a report may name
