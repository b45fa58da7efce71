title: A rule compares a fact with a value that it never has
each: object
severity: error
why: >-
  The comparison always gives the same answer, so the rule misses what it was written for, or matches
  everything. It is an error in the pull request that adds or edits the rule, and a warning everywhere else.
fix: Correct the value.
references:
  - docs/writing-rules.md
examples:
  - matches: true
    manifests:
      .github/kagent-review/rules/must-ask.yaml: |
        title: Destructive tools must ask first
        each: tool
        when: tool.class == "destrutive" && !tool.gated
        severity: error
  - matches: false
    manifests:
      .github/kagent-review/rules/must-ask.yaml: |
        title: Destructive tools must ask first
        each: tool
        when: tool.class == "destructive" && !tool.gated
        severity: error
