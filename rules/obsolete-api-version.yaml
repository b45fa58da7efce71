title: An Agent or ModelConfig is written for v1alpha1
each: object
severity: warning
