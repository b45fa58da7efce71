title: One object is defined in two places
each: object
severity: warning
