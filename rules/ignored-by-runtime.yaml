title: An agent's runtime ignores a field
each: agent
severity: warning
