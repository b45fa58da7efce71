title: A variable can redirect traffic
each: change
when: >-
  change.capability in ["variable", "secret"] && change.direction == "wider" && change.redirects
risk: high
