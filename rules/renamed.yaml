title: An object is renamed and keeps its capabilities
each: change
when: >-
  change.kind == "renamed"
risk: low
