presentation_sources += files(
  'memory-explainers.c',
  'memory-parts.c',
  'stored-patterns-plot.c',
)
