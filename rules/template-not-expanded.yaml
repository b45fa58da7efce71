title: A prompt has template directives and no data source
each: agent
severity: warning
