title: An agent goes round an MCPServer's gateway
each: agent
severity: warning
