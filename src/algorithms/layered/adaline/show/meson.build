presentation_sources += files(
  'adaline-explainer.c',
)
