title: An agent gains every tool of kagent's tool server
each: change
when: >-
  change.kind == "tool-added" && tool.name == "*" && tool.builtInServer
risk: critical
