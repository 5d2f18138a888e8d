explain_sources = files(
  'adaline-explainer.c',
  'arithmetic.c',
  'backprop-explainer.c',
  'calculator.c',
  'explainer-list.c',
  'explanation.c',
  'formula.c',
  'hamming-explainer.c',
  'hopfield-explainer.c',
  'gmdh-explainer.c',
  'gmdh-steps.c',
  'gmdh-words.c',
  'layered-neuron.c',
  'layered-run.c',
  'layered-trace.c',
  'madaline-explainer.c',
  'memory-explainers.c',
  'perceptron-explainer.c',
  'symbols.c',
  'trace.c',
  'tracing-explainer.c',
)

explain_needs = [experiment_dep]
explain_dep = declare_dependency(
  link_with: static_library('explain', explain_sources, dependencies: explain_needs),
  include_directories: '.',
  dependencies: explain_needs,
)
