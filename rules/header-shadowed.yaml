title: A fixed header hides the caller's
each: agent
severity: warning
