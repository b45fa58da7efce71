title: A rule could not be evaluated
each: object
severity: error
