title: One tool name reaches an agent twice
each: agent
severity: warning
