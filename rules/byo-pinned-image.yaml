title: A BYO agent is new or runs other code, pinned by digest
each: change
when: >-
  change.capability in ["image", "command"] && change.direction == "wider" && change.pinned && agent.type == "BYO"
risk: high
