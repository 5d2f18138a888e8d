engine_sources += files(
  'learner-parameters.c',
  'learner.c',
  'network.c',
  'observation.c',
  'scores.c',
)
