engine_sources += files(
  'adaline-learner.c',
)

unfused_simd_sources += files(
  'adaline.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
