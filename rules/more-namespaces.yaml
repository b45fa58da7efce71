title: More namespaces may use a server or an agent
each: change
when: >-
  change.capability in ["namespaces", "namespace-access"] && change.direction == "wider"
risk: high
