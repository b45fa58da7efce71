title: A skill is new, or comes from another source
each: change
when: >-
  change.capability == "skill" && change.direction == "wider"
risk: high
