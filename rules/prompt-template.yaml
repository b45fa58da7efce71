title: A prompt's template fails
each: agent
severity: error
