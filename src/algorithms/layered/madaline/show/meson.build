presentation_sources += files(
  'madaline-explainer.c',
)
