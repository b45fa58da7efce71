title: The Go runtime takes a word in braces for a variable
each: agent
severity: warning
why: The Go runtime looks such a word up in conversation state. The agent is Ready, and every turn fails.
fix: Write `<name>`, or `{name?}`.
references:
  - https://github.com/kagent-dev/kagent/tree/v0.10.0-rc3/go/adk/pkg
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: File it in {repo}.
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: ops }
      spec:
        declarative:
          runtime: go
          modelConfig: default-model-config
          systemMessage: File it in <repo>.
