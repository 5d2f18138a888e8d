presentation_sources += files(
  'hamming-explainer.c',
  'hamming-painter.c',
)
