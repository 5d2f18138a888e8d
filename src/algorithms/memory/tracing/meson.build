engine_sources += files(
  'tracing-format.c',
  'tracing.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
