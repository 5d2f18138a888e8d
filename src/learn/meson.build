engine_sources += files(
  'algorithm.c',
  'learner-parameters.c',
  'learner.c',
  'network.c',
  'observation.c',
  'schedule-stops.c',
  'schedule.c',
  'score-kinds.c',
  'scores.c',
)
