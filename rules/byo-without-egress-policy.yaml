title: No NetworkPolicy limits a BYO agent
each: agent
when: >-
  agent.type == "BYO" && !agent.egressLimited
severity: warning
message: No NetworkPolicy limits the egress of `{{ agent.name }}`, so its image can reach every MCP server
  and any host.
why: >-
  MCP servers in the cluster have no authentication by default, and `toolNames` does not bind an image.
fix: "Add a NetworkPolicy for Egress that selects the agent's pods. Their `kagent` label holds its name."
references:
  - https://github.com/kagent-dev/kmcp/tree/v0.3.0/pkg/controller
examples:
  - matches: true
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: bot }
      spec:
        type: BYO
        byo:
          deployment:
            image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
  - matches: false
    manifests: |
      apiVersion: kagent.dev/v1alpha2
      kind: Agent
      metadata: { name: bot }
      spec:
        type: BYO
        byo:
          deployment:
            image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
      ---
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: bot }
      spec:
        podSelector: { matchLabels: { kagent: bot } }
        policyTypes: [ Egress ]
        egress: []
