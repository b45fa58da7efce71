title: A Secret or ConfigMap lacks the key that is asked for
each: object
severity: error
