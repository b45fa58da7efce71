title: kagent does not watch the namespace of an object
each: object
severity: warning
