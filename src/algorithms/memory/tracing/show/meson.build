presentation_sources += files(
  'succession-matrix.c',
  'tracing-exercise.c',
  'tracing-explainer.c',
  'tracing-marks.c',
  'tracing-painter.c',
)
