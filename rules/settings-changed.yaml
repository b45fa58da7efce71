title: The review's own settings, rules or saved cluster state change
each: change
risk: high
