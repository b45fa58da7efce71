title: A chain of sub-agents is too deep
each: agent
severity: error
