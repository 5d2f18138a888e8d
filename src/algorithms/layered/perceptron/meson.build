engine_sources += files(
  'perceptron-learner.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
