title: A server or Service that agents use points elsewhere
each: change
when: >-
  change.capability == "endpoint" && change.direction == "wider" && change.used && !change.subject.startsWith("ModelConfig/")
risk: high
