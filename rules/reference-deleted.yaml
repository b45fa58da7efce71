title: An object that is still referred to is removed
each: object
severity: error
