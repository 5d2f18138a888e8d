presentation_sources += files(
  'backprop-exercise.c',
  'backprop-explainer.c',
)
