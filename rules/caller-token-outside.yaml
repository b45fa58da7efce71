title: The caller's token leaves the cluster
each: change
when: >-
  change.capability == "caller-token" && change.direction == "wider" && change.outside
risk: critical
