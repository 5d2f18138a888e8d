learn_sources = files(
  'gmdh-fit.c',
  'gmdh-grower.c',
  'gmdh-growth.c',
  'gmdh.c',
  'hamming.c',
  'hopfield.c',
  'layered-network.c',
  'learner-list.c',
  'learner-parameters.c',
  'learner.c',
  'memory-learner.c',
  'memory-network.c',
  'network.c',
  'observation.c',
  'patterns.c',
  'polynomial-network.c',
  'scores.c',
  'tracing.c',
)

learn_simd_sources = files(
  'gmdh-kernels.c',
)

learn_needs = [dataset_dep]
learn_variants = []
foreach variant, flags : simd_variants
  learn_variants += static_library(
    'learn-' + variant,
    learn_simd_sources,
    c_args: flags + ['-DSIMD_VARIANT=' + variant],
    dependencies: learn_needs,
  )
endforeach

learn_dep = declare_dependency(
  link_with: static_library('learn', learn_sources, link_whole: learn_variants, dependencies: learn_needs),
  include_directories: '.',
  dependencies: learn_needs,
)
