engine_sources += files(
  'adaline.c',
)

subdir('show')
