title: TLS checks are turned off
each: change
when: >-
  change.capability == "unverified-tls" && change.direction == "wider"
risk: high
