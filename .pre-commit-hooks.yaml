- id: kagent-review
  name: kagent-review lint
  description: Lists what is wrong with the kagent manifests.
  # `node` would install from a git URL globally, where npm cannot build a package.
  language: system
  entry: kagent-review lint
  # Changing or deleting one file can break a reference in another.
  pass_filenames: false
  always_run: true
