title: A key is written twice
each: object
severity: warning
