title: A reference names an object that is nowhere to be seen
each: object
severity: warning
