title: A field that the API server refuses is removed
each: change
when: >-
  change.kind == "field-changed" && change.wasInvalid
risk: low
