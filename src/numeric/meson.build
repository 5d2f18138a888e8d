engine_sources += files(
  'simd.c',
)
