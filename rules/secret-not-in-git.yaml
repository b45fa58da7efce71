title: A Secret is not in the repository
each: object
severity: note
