title: Something is taken away or tightened
each: change
when: >-
  change.direction == "narrower"
risk: low
