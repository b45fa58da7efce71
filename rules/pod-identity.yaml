title: A pod gets another ServiceAccount, more RBAC or a cloud identity
each: change
when: >-
  change.capability in ["service-account", "rbac", "cloud-identity"] && change.direction == "wider"
risk: high
