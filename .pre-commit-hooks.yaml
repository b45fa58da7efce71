- id: kagent-review
  name: kagent-review lint
  description: Lists what is wrong with the kagent manifests.
  language: node
  entry: kagent-review lint
  # Changing or deleting one file can break a reference in another.
  pass_filenames: false
  always_run: true
