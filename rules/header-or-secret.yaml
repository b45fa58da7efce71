title: A header or Secret is new or changed, and stays inside
each: change
when: >-
  change.capability in ["header", "forwarded-header", "api-key", "secret", "env-source"] &&
  change.direction != "narrower" && !change.outside && !change.redirects && !change.opaque
risk: medium
