engine_sources += files(
  'hopfield.c',
)

subdir('show')
