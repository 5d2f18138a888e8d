presentation_sources += files(
  'hopfield-exercise.c',
  'hopfield-explainer.c',
  'hopfield-painter.c',
  'hopfield-wires.c',
)
