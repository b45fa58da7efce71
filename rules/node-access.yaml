title: A container is privileged, or mounts a path of the node
each: change
when: >-
  change.direction == "wider" && (change.privileged || change.capability == "host-path")
risk: critical
