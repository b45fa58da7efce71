title: An agent gains a tool that runs code or creates workloads, behind approval
each: change
when: >-
  change.kind == "tool-added" && tool.gated && (tool.class == "exec" || tool.escalates)
risk: high
