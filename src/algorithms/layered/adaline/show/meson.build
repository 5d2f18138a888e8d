presentation_sources += files(
  'adaline-exercise.c',
  'adaline-explainer.c',
)
