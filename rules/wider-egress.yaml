title: A pod or its sandbox can connect to more
each: change
when: >-
  (change.capability in ["egress", "sandbox-domain"] || change.fromPolicy) && change.direction == "wider"
risk: high
why: Egress is the only ceiling on what a BYO image or a sandboxed command can call.
fix: Allow just the pods and ports that are needed.
references:
  - docs/risk.md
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
      ---
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: bot }
      spec:
        podSelector: { matchLabels: { kagent: bot } }
        policyTypes: [ Egress ]
        egress: []
    edit:
      replace: |
        ---
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: { name: bot }
        spec:
          podSelector: { matchLabels: { kagent: bot } }
          policyTypes: [ Egress ]
          egress: []
      with: ""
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
    edit:
      replace: |2
              image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
      with: |2
              image: registry.example.com/bot@sha256:abababababababababababababababababababababababababababababababab
              replicas: 2
