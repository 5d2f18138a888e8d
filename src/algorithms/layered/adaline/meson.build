engine_sources += files(
  'adaline.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
