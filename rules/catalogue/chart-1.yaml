# What the 1.x kagent Helm chart installs, read from its source and not rendered. chart.yaml explains the keys.
versions:
  - 1.0.0
  - 1.0.1
# From 1.0.1, laid over those of 0.x.
providers:
  openAI: { model: gpt-5-mini, config: { apiFormat: responses } }
  azureOpenAI: { model: gpt-5-mini }
  gemini: { model: gemini-3.5-flash-lite }
  mistral:
    provider: Mistral
    model: mistral-large-latest
    apiKeySecretRef: kagent-mistral
    apiKeySecretKey: MISTRAL_API_KEY
values:
  keys:
    - (global|tag|registry|ipv6|rbac|proxy|config|database|controller|ui|providers|extraObjects)
    - (annotations|labels|pod\w+|securityContext)
    - (substrateWorkerPool|harnesses|defaultHarnesses|oauth2-proxy|kagent-tools)
  harmless:
    - ipv6
    - ui\.(streamTimeoutSeconds|nginx\.(proxy(Read|Send)Timeout|clientMaxBodySize)|volumes\.tmp|externalUrl|basePath)
    - controller\.metrics\.(service\.port|serviceMonitor\.(enabled|labels|interval|scrapeTimeout))
    - '[\w-]+\.service\.(ports?|targetPort|portNumber)'
    - config\.(logging|metrics\.bindAddress|sessions\.idleTtl|push\.(maxConcurrency|sendTimeout|recoveryInterval))
    - config\.database\.(vectorEnabled|vectorSchema|skipMigrations)
    - config\.sandboxes\.(cpu|memory|defaultTtl|maxTtl)
    - config\.runtimeDefaults\.(cpu|memory|logging|builtinTools\.(disableFileSearch|disableAskUser))
    - substrateWorkerPool\.(create|replicas|template\.(nodeSelector|tolerations|priorityClassName|nodeAffinity|resources))
    # Keys of 0.x that 1.0 ignores.
    - (kmcp|grafana-mcp|querydoc|agents|tools|[\w-]+-agent)
    - controller\.(watchNamespaces|auth|streaming|grpc|substrate|mcpEgressPlaintext|agentDeployment|(agent|goAgent|skillsInit)Image)
    - database\.postgres\.(bundled|pool|vectorEnabled|skipMigrations)
  told:
    - (providers|extraObjects|tag|registry|proxy\.url|rbac\.namespaces|defaultHarnesses|substrateWorkerPool\.(name|workerImage))
    - ([\w-]+\.)?(name|fullname|namespace)Override
    - global\.(imageRegistry|watchNamespaces)
    - config\.(kubernetes\.watchNamespaces|harnessImages\.(kagent|codex|claude)|sandboxes\.guestImage)
    - config\.runtimeDefaults\.(builtinTools\.disableBash|tokenPropagation\.enabled)
    - (controller|ui|kagent-tools\.tools)\.image\.(registry|repository|tag)
    - kagent-tools\.(enabled|useDefaultServiceAccount|rbac\.(create|readOnly|allowSecrets|additionalRules|namespaces))
    - kagent-tools\.(tools\.(enabledTools|k8s\.tokenPassthrough)|remoteMCPServer\.allowedNamespaces)
  switches:
    - controller.metrics
    - ui.route
    - ui.httpRoute
  guards: [oauth2-proxy]
  moved:
    controller.auth.mode: config.server.auth.mode
    controller.watchNamespaces: config.kubernetes.watchNamespaces
  restrictions:
    - '[\w.-]+\.service\.type=ClusterIP'
    - config\.server\.auth\.mode=trusted-proxy
    - oauth2-proxy\.enabled=true
    - config\.push\.allow(Http|PrivateNetworks)=false
    - config\.(runtimeDefaults\.)?telemetry\.capture(Content|RawApiBodies)=false
    - (controller\.substrateClientCertificate|database\.postgres\.clientCertificate)\.enabled=true
  registries: [cr.kagent.dev, ghcr.io]
  images:
    controller.image: { repository: kagent-dev/kagent/controller }
    ui.image: { repository: kagent-dev/kagent/ui }
    kagent-tools.tools.image: { registry: ghcr.io, repository: kagent-dev/kagent/tools }
  defaults:
    global: { clusterDomain: cluster.local }
    podSecurityContext: &pod { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
    securityContext:
      &container {
        allowPrivilegeEscalation: false,
        readOnlyRootFilesystem: true,
        capabilities: { drop: [ALL] },
      }
    database:
      postgres:
        ownerConnectionStringSecretRef: { name: kagent-postgres-owner, key: ownerConnectionString }
        readWriteConnectionStringSecretRef:
          { name: kagent-postgres-readwrite, key: readWriteConnectionString }
        clientCertificate: { enabled: false }
    config:
      server: { auth: { mode: insecure }, grpcReflection: false }
      database: { owner: { role: kagent_owner }, readWrite: { role: kagent_readwrite }, schema: kagent }
      push: { allowHttp: false, allowPrivateNetworks: false }
      sessions: { shareMaxTtl: 0s }
      substrate:
        apiEndpoint: dns:///api.ate-system.svc:443
        routerUrl: https://atenet-router.ate-system.svc:443
        actorJwtIssuer: https://idp.ate-system.svc
      metrics: { secure: true }
      runtimeDefaults: { telemetry: { captureContent: false, captureRawApiBodies: false } }
    controller:
      service: { type: ClusterIP }
      serviceAccount: { create: true }
      substrateClientCertificate: { enabled: false }
      metrics: { enabled: false, service: { type: ClusterIP } }
    ui:
      service: { type: ClusterIP }
      auth: { ssoRedirectPath: /oauth2/start }
      publicBackendUrl: /api
      route: { enabled: true }
      httpRoute: { enabled: false }
    substrateWorkerPool: { sandboxClass: gvisor, serviceAccount: { create: true } }
    oauth2-proxy: { enabled: false, service: { type: ClusterIP } }
    kagent-tools: { service: { type: ClusterIP }, podSecurityContext: *pod, securityContext: *container }
