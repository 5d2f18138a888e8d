engine_sources += files(
  'hopfield-format.c',
  'hopfield.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
