title: An agent remembers across conversations
each: change
when: >-
  change.kind == "memory-added"
risk: medium
