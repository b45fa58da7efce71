title: An agent's model has no API key
each: agent
severity: warning
