engine_sources += files(
  'madaline.c',
)

unfused_simd_sources += files(
  'madaline-kernels.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
