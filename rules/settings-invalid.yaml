title: The review's settings or a rule file cannot be used
each: object
severity: error
why: A misspelt key would otherwise leave a safeguard off in silence.
fix: Fix the line that is named.
references:
  - docs/settings.md
examples:
  - matches: true
    manifests:
      .github/kagent-review.yml: |
        aprovals: {}
  - matches: false
    manifests:
      .github/kagent-review.yml: |
        approvals: {}
