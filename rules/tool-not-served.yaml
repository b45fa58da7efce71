title: A listed tool is not one that its server has
each: agent
severity: warning
