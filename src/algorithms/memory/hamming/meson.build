engine_sources += files(
  'hamming-format.c',
  'hamming.c',
)

presentation_sources += files('algorithm.c')
subdir('show')
