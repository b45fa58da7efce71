title: A manifest is not saved as UTF-8
each: object
severity: warning
