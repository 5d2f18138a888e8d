engine_sources += files(
  'least-squares.c',
  'simd.c',
)

unfused_simd_sources += files(
  'product-kernels.c',
)
