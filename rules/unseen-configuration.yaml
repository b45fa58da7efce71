title: An agent takes variables or configuration that we cannot see
each: change
when: >-
  change.capability in ["env-source", "variable", "secret", "config-override"] && change.direction == "wider" && change.opaque && agent.type != ""
risk: high
