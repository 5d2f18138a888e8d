presentation_sources += files(
  'perceptron-exercise.c',
  'perceptron-explainer.c',
)
