title: A change to a BYO agent that would be medium on a Declarative one
each: change
when: >-
  change.risk == "medium" && agent.type == "BYO"
risk: high
