presentation_sources += files(
  'hopfield-explainer.c',
  'hopfield-painter.c',
)
