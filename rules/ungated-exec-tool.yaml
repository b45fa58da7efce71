title: A tool that runs code or creates workloads runs unasked
each: change
when: >-
  change.kind in ["tool-added", "approval-removed"] && !tool.gated && (tool.class == "exec" || tool.escalates)
risk: critical
