title: A reference into another namespace is not allowed
each: object
severity: error
