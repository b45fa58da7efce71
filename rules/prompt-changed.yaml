title: A prompt changes
each: change
when: >-
  change.kind == "prompt-changed"
risk: medium
