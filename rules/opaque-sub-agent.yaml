title: An agent delegates to a BYO agent, or to one that we cannot see
each: change
when: >-
  change.kind == "delegation-added" && change.opaque
risk: high
