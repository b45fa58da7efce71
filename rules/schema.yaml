title: The API server would refuse an object
each: object
severity: error
