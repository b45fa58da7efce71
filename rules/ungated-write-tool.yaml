title: An agent gains a changing tool that runs unasked
each: change
when: >-
  change.kind == "tool-added" && !tool.gated && tool.name != "*" && tool.class in ["write", "destructive"] && !tool.escalates
risk: high
