engine_sources += files(
  'gmdh-fit.c',
  'gmdh-grower.c',
  'gmdh-growth.c',
  'gmdh-learner.c',
  'gmdh-settings.c',
  'gmdh-shortlist.c',
  'gmdh.c',
  'polynomial-cells.c',
  'polynomial-code.c',
  'polynomial-format.c',
  'polynomial-formula.c',
  'polynomial-network.c',
)

simd_sources += files(
  'gmdh-kernels.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
