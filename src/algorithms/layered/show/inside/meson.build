presentation_sources += files(
  'chain-diagram.c',
  'chain-plot.c',
  'chain-slope.c',
  'chain.c',
  'inside.c',
  'neuron-curve.c',
  'neuron-plot.c',
  'neuron-sum.c',
)
