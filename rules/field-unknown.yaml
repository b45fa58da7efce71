title: A field may belong to a kagent newer than this review knows
each: object
severity: warning
