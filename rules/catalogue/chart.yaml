# What the 0.x kagent Helm chart installs. src/kagent/v0/chart/ shapes it by release name, version and values.
versions:
  - 0.7.0
  - 0.7.23
  - 0.8.6
  - 0.9.0
  - 0.9.12
  - 0.10.0-rc3
promptKeys:
  - skills-usage
  - tool-usage-best-practices
  - safety-guardrails
  - kubernetes-context
  - a2a-communication
providers:
  openAI:
    provider: OpenAI
    model: gpt-4.1-mini
    apiKeySecretRef: kagent-openai
    apiKeySecretKey: OPENAI_API_KEY
  anthropic:
    provider: Anthropic
    model: claude-haiku-4-5
    apiKeySecretRef: kagent-anthropic
    apiKeySecretKey: ANTHROPIC_API_KEY
  azureOpenAI:
    provider: AzureOpenAI
    model: gpt-4.1-mini
    apiKeySecretRef: kagent-azure-openai
    apiKeySecretKey: AZUREOPENAI_API_KEY
    config:
      apiVersion: 2023-05-15
      azureAdToken: ""
      azureDeployment: ""
      azureEndpoint: ""
  gemini:
    provider: Gemini
    model: gemini-2.0-flash-lite
    apiKeySecretRef: kagent-gemini
    apiKeySecretKey: GOOGLE_API_KEY
  ollama:
    provider: Ollama
    model: llama3.2
    config:
      host: host.docker.internal:11434
      options:
        num_ctx: "64000"
agents:
  argo-rollouts-conversion-agent:
    valuesKey: argo-rollouts-agent
    tools:
      kagent-tool-server:
        - argo_verify_argo_rollouts_controller_install
        - k8s_get_resources
        - k8s_get_resource_yaml
        - k8s_create_resource
        - k8s_delete_resource
        - k8s_apply_manifest
        - k8s_describe_resource
  cilium-debug-agent:
    tools:
      kagent-tool-server:
        - cilium_manage_endpoint_config
        - cilium_get_endpoint_health
        - cilium_get_endpoint_logs
        - cilium_list_identities
        - cilium_get_identity_details
        - cilium_request_debugging_information
        - cilium_display_encryption_state
        - cilium_flush_ipsec_state
        - cilium_list_envoy_config
        - cilium_fqdn_cache
        - cilium_list_ip_addresses
        - cilium_show_ip_cache_information
        - cilium_list_bpf_map_events
        - cilium_list_metrics
        - cilium_list_cluster_nodes
        - cilium_list_node_ids
        - cilium_list_pcap_recorders
        - cilium_get_pcap_recorder
        - cilium_update_pcap_recorder
        - cilium_delete_pcap_recorder
  cilium-manager-agent:
    tools:
      kagent-tool-server:
        - cilium_install_cilium
        - cilium_upgrade_cilium
        - cilium_status_and_version
        - cilium_get_daemon_status
        - cilium_connect_to_remote_cluster
        - cilium_toggle_cluster_mesh
        - cilium_show_cluster_mesh_status
        - cilium_show_features_status
        - cilium_toggle_hubble
        - cilium_list_bgp_peers
        - cilium_list_bgp_routes
        - cilium_get_endpoints_list
        - cilium_get_endpoint_details
        - cilium_show_configuration_options
        - cilium_toggle_configuration_option
        - cilium_list_services
        - cilium_get_service_information
        - cilium_update_service
        - k8s_get_resources
        - k8s_describe_resource
  cilium-policy-agent:
    tools:
      kagent-tool-server:
        - cilium_display_policy_node_information
        - cilium_validate_cilium_network_policies
  helm-agent:
    tools:
      kagent-tool-server:
        - helm_list_releases
        - helm_get_release
        - helm_upgrade
        - helm_uninstall
        - helm_repo_add
        - helm_repo_update
        - k8s_get_resources
        - k8s_get_available_api_resources
        - k8s_apply_manifest
  istio-agent:
    tools:
      kagent-tool-server:
        - k8s_create_resource
        - k8s_create_resource_from_url
        - k8s_delete_resource
        - k8s_describe_resource
        - k8s_get_resources
        - k8s_patch_resource
        - k8s_generate_resource
        - istio_ztunnel_config
        - istio_waypoint_status
        - istio_list_waypoints
        - istio_generate_waypoint
        - istio_delete_waypoint
        - istio_apply_waypoint
        - istio_remote_clusters
        - istio_proxy_status
        - istio_generate_manifest
        - istio_install_istio
        - istio_analyze_cluster_configuration
        - istio_proxy_config
        - istio_version
  k8s-agent:
    tools:
      kagent-tool-server:
        - k8s_check_service_connectivity
        - k8s_patch_resource
        - k8s_remove_annotation
        - k8s_annotate_resource
        - k8s_remove_label
        - k8s_label_resource
        - k8s_create_resource
        - k8s_create_resource_from_url
        - k8s_get_events
        - k8s_get_available_api_resources
        - k8s_get_cluster_configuration
        - k8s_describe_resource
        - k8s_delete_resource
        - k8s_get_resource_yaml
        - k8s_execute_command
        - k8s_apply_manifest
        - k8s_get_resources
        - k8s_get_pod_logs
  kgateway-agent:
    tools:
      kagent-tool-server:
        - k8s_check_service_connectivity
        - k8s_patch_resource
        - k8s_create_resource
        - k8s_create_resource_from_url
        - k8s_delete_resource
        - k8s_get_resource_yaml
        - k8s_apply_manifest
        - k8s_get_resources
        - k8s_get_pod_logs
        - helm_list_releases
        - helm_get_release
        - helm_upgrade
        - helm_uninstall
        - helm_repo_add
        - helm_repo_update
  observability-agent:
    tools:
      kagent-tool-server:
        - k8s_get_resources
        - k8s_get_available_api_resources
      kagent-grafana-mcp:
        - update_dashboard
        - search_dashboards
        - query_prometheus
        - query_loki_stats
        - query_loki_logs
        - list_teams
        - list_sift_investigations
        - list_prometheus_metric_names
        - list_prometheus_metric_metadata
        - list_prometheus_label_values
        - list_prometheus_label_names
        - list_oncall_users
        - list_oncall_teams
        - list_oncall_schedules
        - list_loki_label_values
        - list_loki_label_names
        - list_incidents
        - list_datasources
        - list_contact_points
        - list_alert_rules
        - get_sift_investigation
        - get_sift_analysis
        - get_oncall_shift
        - get_incident
        - get_datasource
        - get_dashboard_panel_queries
        - get_dashboard_by_uid
        - get_current_oncall_users
        - get_assertions
        - get_alert_rule_by_uid
        - find_slow_requests
        - find_error_pattern_logs
        - create_incident
        - add_activity_to_incident
    subAgents:
      - promql-agent
    earlier:
      through: 0.9.9
      tool: get_datasource
      was:
        - get_datasource_by_name
        - get_datasource_by_uid
  promql-agent:
    tools: {}

# Only what is harmless is listed: an edit of any other value is reported. What settings.yaml lists is harmless here too.
# Patterns are regular expressions for key paths from the top, and cover all below them.
values:
  # The top-level keys that the releases with `known-value-keys` read. They ignore any other.
  keys:
    - (global|tag|registry|ipv6|rbac|proxy|otel|database|controller|ui|providers|extraObjects)
    - (annotations|labels|pod\w+|securityContext|serviceAccount|service)
    - (kmcp|substrate\w*|oauth2-proxy|kagent-tools|grafana-mcp|querydoc|[\w-]+-agent)
  # The same, under some of them.
  innerKeys:
    database: [type, sqlite, postgres]
  harmless:
    - ipv6
    - (controller|ui)\.(streaming|nginx\.proxy(Read|Send)Timeout|volumes\.(tmp|nextjsCache)|externalUrl)
    - controller\.(metrics\.(bindAddress|service\.port)|grpc\.maxMessageBytes)
    - '[\w-]+\.service\.(ports?|targetPort|portNumber)'
    - database\.type
    - database\.postgres\.(pool|vectorEnabled|skipMigrations|bundled\.(storage|storageClassName))
    - '[\w-]+-agent\.(compaction|memory\.ttlDays)'
    - otel\.\w+\.exporter\.otlp\.protocol
  # These show as changes of the chart's objects, or in rows of their own.
  told:
    - (providers|extraObjects|tag|registry|proxy\.url|rbac\.namespaces)
    - ([\w-]+\.)?(name|fullname|namespace)Override
    - (agents|tools)\.[\w-]+\.enabled
    - (kagent-tools|grafana-mcp|querydoc)\.enabled
    - '[\w-]+-agent\.(enabled|runtime|modelConfigRef|memory\.(enabled|modelConfigRef))'
    - controller\.(watchNamespaces|mcpEgressPlaintext|agentDeployment\.serviceAccountName)
    - (controller\.(image|agentImage|goAgentImage|skillsInitImage)|(ui|grafana-mcp|querydoc|kagent-tools\.tools|database\.postgres\.bundled)\.image)\.(registry|repository|tag)
    - kagent-tools\.(useDefaultServiceAccount|rbac\.(create|readOnly|allowSecrets|additionalRules|namespaces))
    - kagent-tools\.tools\.(enabledTools|k8s\.tokenPassthrough)
  # Parts with an `enabled` key. To switch one off is harmless, unless it is a guard.
  switches:
    - kmcp
    - substrate
    - controller.substrate
    - controller.metrics
    - database.postgres.bundled
    - otel.tracing
    - otel.logging
    - ui.route
    - ui.httpRoute
  guards: [oauth2-proxy]
  moved:
    config.server.auth.mode: controller.auth.mode
    config.kubernetes.watchNamespaces: controller.watchNamespaces
  # As `path=value`.
  restrictions:
    - '[\w.-]+\.service\.type=ClusterIP'
    - controller\.auth\.mode=trusted-proxy
    - oauth2-proxy\.enabled=true
    - otel\.\w+\.exporter\.otlp\.insecure=false
  # The project's own. An image with no registry of its own takes the top-level one.
  registries: [cr.kagent.dev, ghcr.io]
  images:
    controller.image: { repository: kagent-dev/kagent/controller }
    controller.agentImage: { repository: kagent-dev/kagent/app }
    controller.goAgentImage: { repository: kagent-dev/kagent/golang-adk }
    controller.skillsInitImage: { repository: kagent-dev/kagent/skills-init }
    ui.image: { repository: kagent-dev/kagent/ui }
    kagent-tools.tools.image: { registry: ghcr.io, repository: kagent-dev/kagent/tools }
    grafana-mcp.image: { registry: mcp, repository: grafana }
    querydoc.image: { registry: ghcr.io, repository: kagent-dev/doc2vec/mcp }
    database.postgres.bundled.image: { registry: docker.io, repository: library }
  # Those that are neither empty nor harmless, so that spelling one out is no change.
  defaults:
    podSecurityContext: { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
    securityContext:
      { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
    controller:
      auth: { mode: unsecure }
      service: { type: ClusterIP }
      metrics: { enabled: false, secureServing: true, service: { type: ClusterIP } }
      grpc: { reflection: false }
      substrate: { enabled: false }
    ui:
      service: { type: ClusterIP }
      auth: { ssoRedirectPath: /oauth2/start }
      publicBackendUrl: /api
      route: { enabled: true }
      httpRoute: { enabled: false }
    database:
      postgres:
        bundled: { enabled: true, image: { name: postgres } }
    otel:
      tracing: { enabled: false, exporter: { otlp: { insecure: true } } }
      logging: { enabled: false, exporter: { otlp: { insecure: true } } }
    kmcp: { enabled: true }
    substrate: { enabled: false }
    substrateWorkerPool: { create: false, name: kagent-default, sandboxClass: gvisor }
    oauth2-proxy: { enabled: false, service: { type: ClusterIP } }
    kagent-tools:
      service: { type: ClusterIP }
      podSecurityContext: { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
      securityContext:
        { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
    grafana-mcp: { service: { type: ClusterIP }, grafana: { url: "grafana.kagent:3000/api" } }
    querydoc: { service: { type: ClusterIP } }
