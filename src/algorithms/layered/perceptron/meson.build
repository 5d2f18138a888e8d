engine_sources += files(
  'perceptron-learner.c',
)

unfused_simd_sources += files(
  'perceptron.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
