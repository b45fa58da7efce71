# What we know of the settings of anything that an agent depends on. Only what is harmless is listed: an edit of any
# other setting is reported. Patterns are regular expressions, and ignore case.

# Key paths, joined by dots, with `[]` for a list item. They may begin at any depth, and cover all below them.
harmless:
  size:
    - replicas?(Count)?
    - (min|max)Replicas
    - (autoscaling|hpa|keda|pdb|podDisruptionBudget|resizePolicy)
    - resources\.(requests|limits|claims)
    - resourcesPreset
    - (emptyDir|sizeLimit|volumeClaimTemplates)
    - persistence\.(size|storageClass(Name)?|accessModes?)
  probes:
    - (liveness|readiness|startup)(Probe)?(?!.*\.(exec|command|script|args)\b)
    - probes(?!.*\.exec\b)
    - healthChecks?
  scheduling:
    - (nodeSelector|tolerations|affinity|topologySpreadConstraints|priorityClassName|schedulerName)
  rollout:
    - rollingUpdate
    - (revisionHistoryLimit|progressDeadlineSeconds|minReadySeconds|podManagementPolicy)
    - (terminationGracePeriodSeconds|terminationMessage(Path|Policy)|restartPolicy|enableServiceLinks)
    - (imagePullPolicy|pullPolicy|imagePullSecrets|pullSecrets)
    - lifecycle\.preStop\.sleep
    - dnsConfig\.options
  observing:
    - (serviceMonitor|podMonitor|prometheusRule)
    - (?<!tool\w*\.)dashboards?\.(enabled|labels?|annotations|namespace|folder)
    - metrics\.(enabled|port|path)
    - (log|logs|logging|logger)[._-]?(level|format|json)
    - accessLogs?\[\]\.fileSink
    - description
  patience:
    - (\w*[_-])?(request|connect|idle|read|write)?timeouts?([_-]?(seconds|ms))?
    - refresh(Interval|After|Time)
    - (retry|retries|retrySettings|keepAlive|tcpKeepalive|compression|sessionAffinity|sessionPersistence)
    - (outlierDetection|circuitBreakers?|connectionPool|perConnectionBufferLimitBytes|buffer\.maxRequestSize)

# The same, from the top of one kind's manifest. What these choose shows as a dependency that comes or goes.
harmlessIn:
  "*":
    - spec\.(selector|workloadSelector|targetRefs?|targetSelectors|parentRefs|hostnames)
    - spec\.(template\.spec\.)?containers\[\]\.ports(?!.*hostPort)
  Gateway: ['spec\.(listeners|addresses)']
  Ingress: ['spec\.tls']
  VirtualService: ['spec\.(hosts|gateways)']
  DestinationRule: ['spec\.host', 'spec\.trafficPolicy\.loadBalancer']
  CiliumNetworkPolicy: ['spec\.(endpointSelector|ingress)']
  StatefulSet: ['spec\.serviceName']
  PersistentVolumeClaim: ['spec\.(accessModes|storageClassName|volumeMode)']

# Annotations that only tools of delivery and observation read.
harmlessAnnotations:
  - checksum
  - restartedAt$
  - ^(kubectl|deployment)\.kubernetes\.io/
  - ^kubernetes\.io/(change-cause|description)$
  - (argoproj|fluxcd|prometheus|backstage|cert-manager|gatus|hajimari|metallb|lbipam\.cilium)\.io/
  - ^external-dns\.
  - (^|\.)(helm\.sh|stakater\.com|gethomepage\.dev|home-operations\.com)/
  - (timeout|body-size|buffering)$
  - (^|/)(description|owner|team|contact|documentation|runbook)$

# Where a model server keeps what it has downloaded. A volume claim mounted there is routine.
modelCaches: ['/\.ollama(/models)?', "/huggingface(/hub)?", "^/models?"]

# Parts of a gateway's policy, below `spec` or `spec.traffic`. These patterns heed case.
guards:
  # These ask a caller to log in.
  logins:
    [
      '(jwt|oidc|basicAuth|apiKeyAuth|(jwt|basic|apiKey)Authentication|backend\.mcp\.authentication)(?!.*disable)',
    ]
  # These do not ask who a caller is, so a login that joins them replaces nothing.
  open: [cors, csrf, rateLimit]

# Names of variables, flags, headers and labels, as words joined by `_`.
names:
  # These only tune, whatever else the name holds, unless it ends in a place or a credential, or grants: `ALLOW_LOG_DELETE`.
  tuning: ^(?!(.*_)?(allow\w*|deny|sensitive|delete|admin|read_?only|writes?|tools|toolsets?)(_|$)(?!.*timeout))(.*_)?(log|logs|logging|verbose|verbosity|v|tz|lang|timeout|ttl|retries|gomaxprocs|gomemlimit|metrics|cache|max_tokens)(_|$)(?!.*(url|endpoint|host|token|auth))
  # Switched on, these restrict.
  restrictions: (^|_)(read_?only|non_destructive|disable_(write|writes|destructive|exec|shell)|lockdown|safe_mode)(_mode|_tools|_only)?$
  # These choose what a caller may do.
  permissions: read_?only|(^|_)(allow\w*|deny\w*|denied|block\w*|permit\w*|(white|black)list|restrict\w*|unrestricted|lockdown|scopes?|roles?|permissions?|access|tools?|toolsets?|groups?|filters?|writes?|writable|admin|destructive|(un)?safe|dangerous\w*|exec|shell|sudo|privileg\w*|impersonat\w*|sandbox\w*|polic(y|ies)|rbac|acl|delet\w*|mutat\w*|approv\w*|confirm\w*|dry_?run|mask\w*|redact\w*|guard\w*|superuser|sensitive|(in|ex)clude\w*)(_|$)
  # As a value, these say as much as a name can.
  extents: ^(_|all|any|full|rw|ro|root|readwrite|prod|production)$
  # Given an address of all interfaces, these say where a server listens, and send nothing anywhere.
  listening: ^(?!.*(proxy|trust|admin|debug))(.*_)?(host|hostname|addr|address|bind|listen)$
  # These say where traffic goes, and as whom. Some are written as one word with a product's name: `PGUSER`.
  traffic: (^|_)(proxy|urls?|uris?|endpoints?|hosts?|hostname|addr|address|server|upstream|base|dsn|connection|conn|database|db|cluster|context|kubeconfig|namespaces?|projects?|account|tenant|org|profile|identity|user|username|client_id|o?auth\w*|oidc|jwt|issuer|audience|tokens?|keys?|secrets?|pass|passw\w*|credentials?|pat|insecure|tls|m?tls|ssl|verify|cert\w*|cors|origins?|inject|dataplane|mode|enabled?|disabled?|skip|bypass|options|config|path|pythonpath|preload|root|dirs?|director(y|ies)|[a-z]*(user|username|host|password|database|token|url|sslmode))(_|$)
