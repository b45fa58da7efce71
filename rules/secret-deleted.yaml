title: A Secret that is still referred to is removed
each: object
severity: warning
