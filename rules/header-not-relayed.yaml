title: An allowed header never reaches the agent
each: agent
severity: warning
