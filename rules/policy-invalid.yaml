title: The organisation's policy cannot be read, or is invalid
each: object
severity: error
why: >-
  Without the policy nobody can tell what it would forbid, so every check under it fails. No setting, waiver or
  override lifts this. Pull requests to the policy's own repository still run.
fix: Fix the policy, or give the App access to its repository.
references:
  - docs/organisation.md
examples:
  - matches: true
    policy: |
      aprovals: {}
    manifests:
      README.md: |
        Agents
  - matches: false
    policy: |
      approvals: {}
    manifests:
      README.md: |
        Agents
