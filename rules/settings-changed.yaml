title: The review's own settings, rules, saved cluster state or tool lists change
each: change
risk: high
why: >-
  These files decide what later pull requests may do unasked, so an edit needs the approvers of the
  strictest tier.
fix: Keep such an edit in a pull request of its own.
references:
  - docs/security.md
examples:
  - matches: true
    manifests:
      README.md: |
        Agents
    after:
      .github/kagent-review.yml: |
        enforce: false
  - matches: false
    manifests:
      README.md: |
        Agents
    after:
      README.md: |
        Our agents
