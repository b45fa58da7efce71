title: An agent runs commands, without privilege escalation
each: change
when: >-
  change.capability == "privilege" && change.direction == "wider" && !change.privileged
risk: high
