title: kubectl cannot read a file
each: object
severity: error
