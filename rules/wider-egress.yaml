title: A pod or its sandbox can connect to more
each: change
when: >-
  change.capability in ["egress", "sandbox-domain"] && change.direction == "wider"
risk: high
