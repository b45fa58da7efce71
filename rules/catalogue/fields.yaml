# The first kagent release that has each field or enum value. What is not listed is as old as 0.7.0, or came with its parent.
fields:
  Agent:
    spec.allowedNamespaces: 0.7.11
    spec.byo.deployment.workingDir: 0.9.7
    spec.declarative.context: 0.7.20
    spec.declarative.deployment.affinity: 0.7.5
    spec.byo.deployment.affinity: 0.7.5
    spec.declarative.deployment.deploymentAnnotations: 0.10.0-rc1
    spec.byo.deployment.deploymentAnnotations: 0.10.0-rc1
    spec.declarative.deployment.envFrom: 0.10.0-rc1
    spec.byo.deployment.envFrom: 0.10.0-rc1
    spec.declarative.deployment.extraContainers: 0.9.1
    spec.byo.deployment.extraContainers: 0.9.1
    spec.declarative.deployment.nodeSelector: 0.7.5
    spec.byo.deployment.nodeSelector: 0.7.5
    spec.declarative.deployment.podSecurityContext: 0.7.7
    spec.byo.deployment.podSecurityContext: 0.7.7
    spec.declarative.deployment.securityContext: 0.7.7
    spec.byo.deployment.securityContext: 0.7.7
    spec.declarative.deployment.serviceAccountConfig: 0.7.13
    spec.byo.deployment.serviceAccountConfig: 0.7.13
    spec.declarative.deployment.serviceAccountName: 0.7.13
    spec.byo.deployment.serviceAccountName: 0.7.13
    spec.declarative.deployment.tolerations: 0.7.5
    spec.byo.deployment.tolerations: 0.7.5
    spec.declarative.executeCodeBlocks: 0.7.3
    spec.declarative.memory: 0.7.19
    spec.declarative.promptTemplate: 0.7.20
    spec.declarative.runtime: 0.8.0-beta3
    spec.declarative.shareTools: 0.10.0-beta2
    spec.declarative.tools[].agent.namespace: 0.7.11
    spec.declarative.tools[].isolateSessions: 0.10.0-rc2
    spec.declarative.tools[].mcpServer.allowedHeaders: 0.7.13
    spec.declarative.tools[].mcpServer.namespace: 0.7.11
    spec.declarative.tools[].mcpServer.requireApproval: 0.7.20
    spec.documentationUrl: 0.10.0-beta6
    spec.iconUrl: 0.10.0-beta6
    spec.provider: 0.10.0-beta6
    spec.sandbox: 0.9.0-beta3
    spec.skills: 0.7.3
    spec.skills.gitAuthSecretRef: 0.7.19
    spec.skills.gitRefs: 0.7.19
    spec.skills.imagePullSecrets: 0.9.3
    spec.skills.initContainer: 0.8.5
    spec.skills.s3Refs: 0.10.0-rc3
    spec.version: 0.10.0-beta6
  RemoteMCPServer:
    spec.allowedNamespaces: 0.7.11
    spec.tls: 0.9.6
  ModelConfig:
    spec.apiKeyPassthrough: 0.7.16
    spec.bedrock: 0.7.9
    spec.bedrock.additionalModelRequestFields: 0.9.1
    spec.bedrock.cacheTTL: 0.9.8
    spec.bedrock.connectTimeout: 0.10.0-rc1
    spec.bedrock.guardrail: 0.10.0-rc1
    spec.bedrock.promptCaching: 0.9.8
    spec.bedrock.readTimeout: 0.10.0-rc1
    spec.foundry: 0.10.0-rc2
    spec.gemini.maxOutputTokens: 0.10.0-rc1
    spec.openAI.apiFormat: 0.10.0-rc2
    spec.openAI.maxCompletionTokens: 0.10.0-beta11
    spec.openAI.tokenExchange: 0.9.0-beta5
    spec.sapAICore: 0.9.0
    spec.tls: 0.7.5
values:
  ModelConfig:
    spec.openAI.reasoningEffort=none: 0.10.0-beta8
    spec.openAI.reasoningEffort=xhigh: 0.10.0-beta11
    spec.provider=Bedrock: 0.7.9
    spec.provider=Foundry: 0.10.0-rc2
    spec.provider=SAPAICore: 0.9.0
