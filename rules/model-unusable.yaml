title: An agent cannot use its model
each: agent
severity: error
