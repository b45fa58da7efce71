title: A field is newer than the repository's kagent
each: object
severity: warning
