presentation_sources += files(
  'madaline-exercise.c',
  'madaline-explainer.c',
)
