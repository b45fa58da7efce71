title: An agent gains a reading tool that can return Secrets
each: change
when: >-
  change.kind == "tool-added" && tool.class == "read" && tool.returnsSecrets
risk: medium
