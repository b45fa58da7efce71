title: An MCPServer runs an image, package or program that is new to the environment
each: change
when: >-
  change.capability in ["image", "package", "command"] && change.direction == "wider" && change.subject.startsWith("MCPServer/") && change.firstUse
risk: high
