engine_sources += files(
  'backprop-settings.c',
  'backprop-learner.c',
)

unfused_simd_sources += files(
  'backprop.c',
  'backprop-batches.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
