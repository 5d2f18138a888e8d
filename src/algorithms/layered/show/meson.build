presentation_sources += files(
  'bowl-plot.c',
  'descent-words.c',
  'history-plot.c',
  'layered-advice.c',
  'layered-exercise.c',
  'layered-labels.c',
  'layered-layout.c',
  'layered-maps.c',
  'layered-matrices.c',
  'layered-neuron.c',
  'layered-neurons.c',
  'layered-notes.c',
  'layered-painter.c',
  'layered-question.c',
  'layered-run.c',
  'layered-step.c',
  'layered-trace.c',
  'layered-wires.c',
  'weight-slice.c',
)

subdir('inside')
