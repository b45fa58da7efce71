title: An MCPServer runs another version of code that the environment already runs
each: change
when: >-
  change.capability in ["image", "package"] && change.direction == "wider" && change.subject.startsWith("MCPServer/") && !change.firstUse
risk: medium
