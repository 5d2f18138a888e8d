engine_sources += files(
  'hamming.c',
)

subdir('show')
