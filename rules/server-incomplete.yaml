title: kmcp will not run an MCPServer
each: object
severity: error
