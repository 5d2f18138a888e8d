engine_sources += files(
  'adaline-learner.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
