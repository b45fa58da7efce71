title: A reference misses an object that is nearly what it names
each: object
severity: error
