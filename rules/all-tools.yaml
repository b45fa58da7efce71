title: An agent gains every tool of a server
each: change
when: >-
  change.kind == "tool-added" && tool.name == "*"
risk: high
