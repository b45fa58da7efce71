title: A pod gets a sidecar, another image registry or a Linux capability
each: change
when: >-
  change.capability in ["sidecar", "image-registry", "linux-capability"] && change.direction == "wider"
risk: high
