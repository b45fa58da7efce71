title: An agent gains a tool that only reads
each: change
when: >-
  change.kind == "tool-added" && tool.class == "read" && !tool.returnsSecrets
risk: low
