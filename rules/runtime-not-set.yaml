title: An agent names no runtime
each: agent
severity: note
