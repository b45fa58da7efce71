title: Agents delegate in a loop
each: agent
severity: error
