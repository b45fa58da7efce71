title: A reference can never resolve
each: object
severity: error
