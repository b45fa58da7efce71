title: A setting is looser than the organisation's policy
each: object
severity: note
why: A repository can only make the policy stricter, so the setting does not do what its author expects.
fix: Remove the setting, or have its key listed in the policy's `allow`.
references:
  - docs/organisation.md
examples:
  - matches: true
    policy: |
      allow: []
    manifests:
      .github/kagent-review.yml: |
        trustedHosts: ["*.example.net"]
  - matches: false
    policy: |
      allow: [trustedHosts]
    manifests:
      .github/kagent-review.yml: |
        trustedHosts: ["*.example.net"]
