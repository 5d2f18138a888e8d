engine_sources += files(
  'algorithm.c',
  'layer.c',
  'learner-parameters.c',
  'learner.c',
  'network-layers.c',
  'network.c',
  'observation.c',
  'schedule-stops.c',
  'schedule.c',
  'score-kinds.c',
  'scores.c',
)
