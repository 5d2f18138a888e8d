engine_sources += files(
  'least-squares.c',
  'simd.c',
)
