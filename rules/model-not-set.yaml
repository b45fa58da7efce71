title: An agent names no model
each: agent
severity: warning
