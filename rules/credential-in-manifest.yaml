title: A credential is typed into a manifest
each: object
severity: warning
