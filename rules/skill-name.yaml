title: A skill's folder or path cannot be used
each: agent
severity: error
