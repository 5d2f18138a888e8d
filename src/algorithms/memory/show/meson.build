presentation_sources += files(
  'memory-exercise.c',
  'memory-explainers.c',
  'memory-parts.c',
  'stored-patterns-plot.c',
)
