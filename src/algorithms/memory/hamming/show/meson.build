presentation_sources += files(
  'hamming-exercise.c',
  'hamming-explainer.c',
  'hamming-painter.c',
)
