title: A tool that asked first now runs unasked
each: change
when: >-
  change.kind == "approval-removed"
risk: high
