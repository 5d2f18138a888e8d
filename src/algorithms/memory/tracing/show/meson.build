presentation_sources += files(
  'succession-matrix.c',
  'tracing-explainer.c',
  'tracing-marks.c',
  'tracing-painter.c',
)
