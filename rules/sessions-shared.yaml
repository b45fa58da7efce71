title: Calls to a sub-agent share one session
each: change
when: >-
  change.kind == "delegation-changed" && change.direction == "wider"
risk: medium
