learn_sources = files(
  'adaline.c',
  'backprop-settings.c',
  'backprop.c',
  'block.c',
  'gmdh-fit.c',
  'gmdh-grower.c',
  'gmdh-growth.c',
  'gmdh-settings.c',
  'gmdh-shortlist.c',
  'gmdh.c',
  'hamming.c',
  'hopfield.c',
  'layered-network.c',
  'learner-list.c',
  'learner-parameters.c',
  'learner.c',
  'least-squares.c',
  'madaline.c',
  'memory-learner.c',
  'memory-network.c',
  'network.c',
  'observation.c',
  'patterns.c',
  'perceptron.c',
  'polynomial-network.c',
  'scores.c',
  'tracing.c',
  'trainer-settings.c',
  'trainer-stops.c',
  'trainer-weights.c',
  'trainer.c',
)

learn_simd_sources = files(
  'gmdh-kernels.c',
)

# A formula here is inlined in several places, and must give the same bits in each: it fuses only where it says so.
learn_unfused_sources = files(
  'backprop-kernels.c',
  'batch-kernels.c',
  'block-kernels.c',
  'madaline-kernels.c',
  'single-layer-kernels.c',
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
  learn_variants += static_library(
    'learn-unfused-' + variant,
    learn_unfused_sources,
    c_args: flags + ['-DSIMD_VARIANT=' + variant, '-ffp-contract=off'],
    dependencies: learn_needs,
  )
endforeach

learn_dep = declare_dependency(
  link_with: static_library('learn', learn_sources, link_whole: learn_variants, dependencies: learn_needs),
  include_directories: '.',
  dependencies: learn_needs,
)
