title: An agent gains a changing tool that asks first
each: change
when: >-
  change.kind == "tool-added" && tool.gated && tool.class in ["write", "destructive"] && !tool.escalates
risk: medium
