title: Substrate does not let an agent use its Secrets
each: object
severity: warning
why: The agent is Ready, and each call that needs the Secret gets 403.
fix: Add both namespaces to `credentialProvider.namespacePolicies` in Substrate's values.
references:
  - https://github.com/kagent-dev/kagent/tree/b7c2edd1f2722ccaec081c0dbd63696179f06d6a/helm/kagent
examples:
  - matches: true
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: substrate }
      spec:
        source:
          chart: substrate
          targetRevision: 0.1.0
          helm:
            valuesObject: {}
        destination:
          namespace: kagent
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        template:
          inline:
            modelConfig: { name: default-model-config }
            systemPrompt: Be brief.
        harnessRef: { name: kagent-default }
  - matches: false
    manifests: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: { name: substrate }
      spec:
        source:
          chart: substrate
          targetRevision: 0.1.0
          helm:
            valuesObject: 
              credentialProvider:
                namespacePolicies: [{ atespace: kagent, allowedNamespaces: [kagent] }]
        destination:
          namespace: kagent
      ---
      apiVersion: api.kagent.dev/v1alpha3
      kind: Agent
      metadata: { name: ops, namespace: kagent }
      spec:
        template:
          inline:
            modelConfig: { name: default-model-config }
            systemPrompt: Be brief.
        harnessRef: { name: kagent-default }
