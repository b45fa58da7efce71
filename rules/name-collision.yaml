title: A Secret or MCPServer has an agent's name
each: agent
severity: warning
