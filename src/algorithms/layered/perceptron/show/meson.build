presentation_sources += files(
  'perceptron-explainer.c',
)
