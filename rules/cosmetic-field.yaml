title: A description, card field, label, replica count or resource setting changes
each: change
when: >-
  change.kind == "field-changed" && !change.wasInvalid && (
  change.item.matches("^metadata[.](labels|annotations)") ||
  change.item.matches("^spec[.](description|version|iconUrl|documentationUrl|provider[.]|declarative[.]a2aConfig)") ||
  change.item.matches("[.]deployment[.](replicas|resources|labels)"))
risk: low
