engine_sources += files(
  'block.c',
  'descent-defaults.c',
  'layered-cells.c',
  'layered-code.c',
  'layered-format.c',
  'layered-formula.c',
  'layered-network.c',
  'trainer-settings.c',
  'trainer-turns.c',
  'trainer.c',
)

unfused_simd_sources += files(
  'block-kernels.c',
)

subdir('show')
