engine_sources += files(
  'madaline-learner.c',
)

unfused_simd_sources += files(
  'madaline.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
