# What kagent-dev/tools v0.2.1, the tool server in the kagent chart, serves: by group, then by class.
# Names and groups are from its source. Classes and the first two lists below are model-labelled.
groups:
  utils:
    exec:
      - shell
    read:
      - datetime_get_current_time
  k8s:
    read:
      - k8s_get_resources
      - k8s_get_pod_logs
      - k8s_get_events
      - k8s_get_available_api_resources
      - k8s_get_cluster_configuration
      - k8s_get_resource_yaml
      - k8s_describe_resource
      - k8s_generate_resource
    write:
      - k8s_scale
      - k8s_patch_resource
      - k8s_patch_status
      - k8s_apply_manifest
      - k8s_check_service_connectivity
      - k8s_rollout
      - k8s_label_resource
      - k8s_annotate_resource
      - k8s_remove_annotation
      - k8s_remove_label
      - k8s_create_resource
      - k8s_create_resource_from_url
    destructive:
      - k8s_delete_resource
    exec:
      - k8s_execute_command
  helm:
    read:
      - helm_list_releases
      - helm_get_release
      - helm_repo_update
    write:
      - helm_upgrade
      - helm_repo_add
    destructive:
      - helm_uninstall
  istio:
    read:
      - istio_proxy_status
      - istio_proxy_config
      - istio_generate_manifest
      - istio_analyze_cluster_configuration
      - istio_version
      - istio_remote_clusters
      - istio_list_waypoints
      - istio_generate_waypoint
      - istio_waypoint_status
      - istio_ztunnel_config
    write:
      - istio_install_istio
      - istio_apply_waypoint
    destructive:
      - istio_delete_waypoint
  argo:
    read:
      - argo_verify_argo_rollouts_controller_install
      - argo_verify_kubectl_plugin_install
      - argo_rollouts_list
      - argo_check_plugin_logs
    write:
      - argo_promote_rollout
      - argo_pause_rollout
      - argo_set_rollout_image
      - argo_verify_gateway_plugin
  prometheus:
    read:
      - prometheus_query_tool
      - prometheus_query_range_tool
      - prometheus_label_names_tool
      - prometheus_targets_tool
      - prometheus_promql_tool
  kubescape:
    read:
      - kubescape_check_health
      - kubescape_list_vulnerability_manifests
      - kubescape_list_vulnerabilities
      - kubescape_get_vulnerability_details
      - kubescape_list_configuration_scans
      - kubescape_get_configuration_scan
      - kubescape_list_application_profiles
      - kubescape_get_application_profile
      - kubescape_list_network_neighborhoods
      - kubescape_get_network_neighborhood
  cilium:
    read:
      - cilium_status_and_version
      - cilium_list_bgp_peers
      - cilium_list_bgp_routes
      - cilium_show_cluster_mesh_status
      - cilium_show_features_status
      - cilium_get_daemon_status
      - cilium_get_endpoints_list
      - cilium_get_endpoint_details
      - cilium_show_configuration_options
      - cilium_list_services
      - cilium_get_service_information
      - cilium_get_endpoint_logs
      - cilium_get_endpoint_health
      - cilium_list_identities
      - cilium_get_identity_details
      - cilium_request_debugging_information
      - cilium_display_encryption_state
      - cilium_list_envoy_config
      - cilium_show_dns_names
      - cilium_list_ip_addresses
      - cilium_show_ip_cache_information
      - cilium_get_kv_store_key
      - cilium_show_load_information
      - cilium_list_local_redirect_policies
      - cilium_list_bpf_map_events
      - cilium_get_bpf_map
      - cilium_list_bpf_maps
      - cilium_list_metrics
      - cilium_list_cluster_nodes
      - cilium_list_node_ids
      - cilium_display_policy_node_information
      - cilium_display_selectors
      - cilium_list_xdp_cidr_filters
      - cilium_validate_cilium_network_policies
      - cilium_list_pcap_recorders
      - cilium_get_pcap_recorder
    write:
      - cilium_upgrade_cilium
      - cilium_install_cilium
      - cilium_connect_to_remote_cluster
      - cilium_toggle_hubble
      - cilium_toggle_cluster_mesh
      - cilium_toggle_configuration_option
      - cilium_update_service
      - cilium_manage_endpoint_labels
      - cilium_manage_endpoint_config
      - cilium_fqdn_cache
      - cilium_set_kv_store_key
      - cilium_update_xdp_cidr_filters
      - cilium_update_pcap_recorder
    destructive:
      - cilium_uninstall_cilium
      - cilium_disconnect_remote_cluster
      - cilium_delete_service
      - cilium_disconnect_endpoint
      - cilium_flush_ipsec_state
      - cilium_delete_key_from_kv_store
      - cilium_delete_policy_rules
      - cilium_delete_xdp_cidr_filters
      - cilium_delete_pcap_recorder
escalates:
  - k8s_patch_resource
  - k8s_apply_manifest
  - k8s_create_resource
  - k8s_create_resource_from_url
  - helm_upgrade
returnsSecrets:
  - shell
  - k8s_get_resources
  - k8s_get_resource_yaml
  - k8s_describe_resource
  - k8s_execute_command
  - helm_get_release
writesEvenWhenReadOnly:
  - cilium_fqdn_cache
# Read tools that come with kagent 1.0, each with its group. That of mcp_inspect is a guess.
addedInV1:
  k8s_wait: k8s
  mcp_inspect: utils
# The 1.0 controller's own server, kagent-api, by pattern. Any other tool of it is `write`.
api:
  exec: [start_sandbox_process]
  destructive: [delete_sandbox, kill_sandbox_process]
  read: [list_.*, get_.*, read_.*]
