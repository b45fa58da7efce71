title: An agent delegates to another whose tools are known
each: change
when: >-
  change.kind == "delegation-added" && !change.opaque
risk: medium
