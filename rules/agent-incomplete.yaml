title: An agent has no prompt, or no image
each: agent
severity: error
