title: A BYO agent is new or runs other code, with no digest
each: change
when: >-
  change.capability in ["image", "command"] && change.direction == "wider" && !change.pinned && agent.type == "BYO"
risk: critical
