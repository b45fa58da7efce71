title: The caller's token is passed on
each: change
when: >-
  change.capability == "caller-token" && change.direction == "wider" && !change.outside
risk: high
