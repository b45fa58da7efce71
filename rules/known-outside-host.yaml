title: Traffic goes to an outside host that this environment already uses in that way
each: change
when: >-
  change.capability in ["server", "model", "endpoint", "header", "forwarded-header", "api-key"] && change.direction == "wider" &&
  change.outside && !change.firstUse
risk: medium
