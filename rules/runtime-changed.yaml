title: An agent changes its runtime
each: change
when: >-
  change.kind == "runtime-changed"
risk: medium
