presentation_sources += files(
  'backprop-explainer.c',
)
