engine_sources += files(
  'tracing.c',
)

subdir('show')
