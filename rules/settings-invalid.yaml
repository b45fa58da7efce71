title: The review's settings or a rule file cannot be used
each: object
severity: error
