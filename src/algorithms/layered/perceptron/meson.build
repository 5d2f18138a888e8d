engine_sources += files(
  'perceptron.c',
)

subdir('show')
