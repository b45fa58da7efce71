title: A new agent, server or model
each: change
when: >-
  change.kind in ["agent-added", "object-added"]
risk: medium
