title: One object is deployed twice to one cluster
each: object
severity: error
