image:
  # Build it from deploy/Dockerfile, and push it to a registry of yours.
  repository: kagent-review
  # The default is the chart's appVersion. Keep the quotes.
  tag: ""
imagePullSecrets: []

# Its keys become variables: APP_ID, WEBHOOK_SECRET, PRIVATE_KEY and, for workers, REDIS_URL.
existingSecret: kagent-review

# More variables, such as LOG_LEVEL: debug or POLICY_REPOSITORY: acme/agent-policy.
env:
  # Raise the memory limit with it.
  THREADS: 2

# With 0, one process does everything. With more, web pods queue the reviews in Redis for this many workers.
workers: 0
# Counts only with workers.
webReplicas: 2

# For each pod that runs reviews. Each thread may hold 2 GiB of heap and run a build of 2 GiB, and the rest gets 1 GiB.
# Under a lower limit, one large review can get the whole pod killed.
resources:
  requests: { cpu: 500m, memory: 1Gi }
  limits: { cpu: "2", memory: 9Gi }
webResources:
  requests: { cpu: 100m, memory: 256Mi }
  limits: { cpu: "1", memory: 512Mi }

# Kubernetes evicts a pod that writes more.
cacheSize: 20Gi
tmpSize: 2Gi

# How long a stopping pod has to finish its reviews.
terminationGracePeriodSeconds: 300

# It exposes the webhook's path alone, so metrics stay inside the cluster.
ingress:
  # None is made without a host.
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

# For files such as a private CA's certificate.
extraVolumes: []
extraVolumeMounts: []

podAnnotations: {}
nodeSelector: {}
tolerations: []
