title: The environment's first prompts, tool calls or credential go to an outside host
each: change
when: >-
  change.capability in ["server", "model", "endpoint", "header", "forwarded-header", "api-key"] && change.direction == "wider" &&
  change.outside && change.firstUse && (change.used || !change.subject.startsWith("ModelConfig/"))
risk: high
